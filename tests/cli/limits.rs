//! Input at each stated limit is accepted, and input past it is refused by name.

use serde_json::json;

use crate::run::{feed, record, run};

#[test]
fn a_hand_has_at_most_32_numbers() {
    assert_eq!(record(&format!("{} -t 32 --first", "1 ".repeat(32)))["status"], "solved");
    for command in ["solve", "reach --targets 1..2", "check 1", "compare"] {
        run(&format!("{command} {}", "1 ".repeat(33))).assert_refused("limit of 32 numbers");
    }
}

#[test]
fn a_number_has_at_most_1000_digits() {
    assert_eq!(record(&format!("{0} -t {0}", "9".repeat(1000)))["status"], "solved");
    run(&"9".repeat(1001)).assert_refused("limit of 1000 digits");
    run(&format!("1 -t {}", "9".repeat(1001))).assert_refused("limit of 1000 digits");
}

#[test]
fn an_answer_is_bounded_in_length_and_depth() {
    let verdict = |answer: String| {
        let line = json!({"numbers": [4, 6], "answer": answer}).to_string();
        feed("check --input - --format json", line).column("verdict")[0].clone()
    };
    let nested = |depth: usize| format!("{}4*6{}", "(".repeat(depth), ")".repeat(depth));
    let padded = |length: usize| format!("4*{}6", " ".repeat(length - 3));
    assert_eq!([verdict(nested(256)), verdict(padded(10_000))], ["correct"; 2]);
    assert_eq!([verdict(nested(257)), verdict(padded(10_001))], ["too-large"; 2]);
}

#[test]
fn a_line_over_a_mebibyte_ends_the_run() {
    let input = |length: usize| format!("4 6\n3{}8\n2 12\n", " ".repeat(length - 2));
    assert_eq!(feed("--input - --format json", input(1 << 20)).column("count"), json!([1, 1, 1]));
    let run = feed("--input - --format json", input((1 << 20) + 1));
    run.assert_refused("line 2 of standard input is over the limit of 1 MiB");
    assert_eq!(run.column("numbers"), json!([[4, 6]]));
    feed("4 6 --rules -", "#".repeat((1 << 20) + 1)).assert_refused("limit of 1 MiB");
}

#[test]
fn a_refusal_stays_short_however_much_it_quotes() {
    for (key, remedy) in [("ops = '", "pow"), ("deck = '1x", "as in 1..13x4"), ("use = '", "all, any")] {
        let run = feed("4 6 --rules -", format!("{key}{}'", "é".repeat(100_000)));
        run.assert_refused(remedy);
        assert!(run.stderr.len() < 1000, "{key}");
    }
}

#[test]
fn a_deck_too_large_is_refused_with_its_size() {
    run("census --deck 1..100 --cards 10").assert_refused("42634215112710");
    run("compare -p countdown").assert_refused("11905457");
}

const ENDLESS: &str = "2 3 5 7 11 13 17 19 23 29 31 37 41 43";

#[test]
fn a_listing_of_hours_is_announced() {
    assert!(run(&format!("{ENDLESS} --timeout 20ms")).stderr.contains("--first"));
    assert_eq!(run(&format!("{ENDLESS} --first")).stderr, "");
    assert_eq!(run("1 2 3 4 5 6").stderr, "");
}

#[test]
fn a_memory_limit_stops_a_search_without_a_verdict() {
    let record = record(&format!("{ENDLESS} -t 1009 --max-memory 16M --timeout 60s"));
    assert_eq!(
        [&record["status"], &record["reason"], &record["count"]],
        [&json!("stopped"), &json!("memory"), &json!(null)]
    );
}

#[test]
fn a_time_limit_stops_every_command() {
    for command in [&format!("reach {ENDLESS} --targets 1.."), "census --cards 7 --count", "deal -n 999999999 --seed 1"]
    {
        let run = run(&format!("{command} --timeout 50ms --format json"));
        assert!(run.status == 3 && run.stderr.contains("time limit"), "{command}: {}", run.stderr);
    }
    let run = feed("--input - --timeout 500ms --threads 1 --format json", format!("4 6\n{ENDLESS}\n3 8\n"));
    assert_eq!((run.status, run.column("status")), (3, json!(["solved", "stopped"])));
}
