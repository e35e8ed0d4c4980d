//! `--input`: files as people save them, bad lines, order and spreadsheet safety.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::run::{Run, feed, seeded};

fn solve(input: impl Into<Vec<u8>>) -> Run {
    feed("solve --input - --first --format json", input)
}

#[test]
fn every_layout_gives_the_same_puzzles() {
    for text in [
        "3 3 8 8\n21: 1 5 6 7",
        "# hands\n\n3,3,8,8  # hard\n21:[1, 5, 6, 7]\n",
        "3;3;8;8;\n;;;;\n２１：１，５，６，７\n",
        "3\t3\t8\t8\r21: A 5 6 7\r",
        "\"3 3 8 8\"\n\"21: 1,5,6,7\"\n",
        "numbers,target\n3 3 8 8,\n1 5 6 7,21\n",
        "Rank;TARGET;Puzzles;Time (s)\n1;24;3,3,8,8;4,4\n;;;\n2;21.0;1,5,6,7;9,1\n",
        "nums\ttarget\n[3, 3, 8, 8]\t24\n[1 5 6 7]\t21\n",
        "Cards,Target\n\"[3, 3, 8, 8]\",24\n\"['A', '5', '6', '7']\",21\n",
        "hand,target\n[3, 3, 8, 8],24\n(1, 5, 6, 7),21\n",
        " id , numbers , target \n 1 , \"3, 3, 8, 8\" , 24 \n 2 , 1 5 6 7 , 21 \n",
        "Puzzles, week 3\n2024\n\nnumbers,target\n3 3 8 8,24\n1 5 6 7,21\n",
        "sep=;\n2024;;\nnumbers;target;\n3 3 8 8;24;\n1 5 6 7;21;\n",
        "Hand,Card 1,Card 2,Card 3,Card 4,Card 5,Target\n1,3,3,8,8,,24\n2,1,5,6,7,,21\n",
        "target,n4,n3,n2,n1\n2.4E+01,8,8,3,30e-1\n21,7,6,5,1\n",
        "target,a,b,c,d\n24,3,3,8,8\n21,1,5,6,7\n",
        "numbers,,,,target\n3,3,8,8,24\n1,5,6,7,21\n",
        "target,numbers\n24,3,3,8,8\n21,1,5,6,7\n",
        "#,numbers,target\n#1,3 3 8 8,24\n# a comment\n#2,1 5 6 7,21\n",
        "note,numbers,target\n\"two\n\n# \"\"lines\"\"\",3 3 8 8,24\n,1 5 6 7,21\n",
        "numbers,target\n3 3 8 8,24\n\u{feff}target,numbers\n21,1 5 6 7\n",
        "{\"nums\":[3,3,8,8],\"target\":null}\n{\"id\":{\"target\":1},\"Cards\":\"A 5 6 7\",\"Target\":\"21\"}\n",
    ] {
        let run = solve(text);
        assert_eq!(run.status, 0, "{text:?}: {run:?}");
        assert_eq!(run.column("numbers"), json!([[3, 3, 8, 8], [1, 5, 6, 7]]), "{text:?}");
        assert_eq!(run.column("target"), json!([24, 21]), "{text:?}");
    }
}

#[test]
fn a_legacy_encoding_in_other_columns_does_no_harm() {
    assert_eq!(solve(b"\xc9l\xe8ve,numbers\nZo\xeb,3 3 8 8\n").column("status"), json!(["solved"]));
}

#[test]
fn json_numbers_stay_exact() {
    let run = solve(r#"{"nums":[123456789012345678901234567890,0.10000000000000000001,"3\/4"]}"#);
    let expected = json!(["123456789012345678901234567890", "10000000000000000001/100000000000000000000", "3/4"]);
    assert_eq!(run.column("numbers")[0], expected);
}

#[test]
fn a_bad_line_gets_a_record_and_the_rest_go_on() {
    for (header, bad, good, cause) in [
        ("", "3 3 x 8", "4 6", "'x'"),
        ("", "3 3 8 8,24", "4 6", "ambiguous"),
        ("", "[3,3,8,8],24", "4 6", "ambiguous"),
        ("", "0,5;48", "4 6", "ambiguous"),
        ("", "1,000,976", "4 6", "thousands"),
        ("", "24:", "4 6", "empty"),
        ("", &"1 ".repeat(33), "4 6", "32"),
        ("", r#"{"nums":[4,6"#, "4 6", "JSON"),
        ("", r#"{"nums":[[4],[6]]}"#, "4 6", "'[4]'"),
        ("", r#"{"nums":[4,6],"hand":[1]}"#, "4 6", "'hand'"),
        ("numbers,target", "3,3,8,8,24", "4 6,24", "quotes"),
        ("card1;card2", "1.024;1", "4;6", "thousands"),
        ("card1,card2", "(4),6", "4,6", "'(4)'"),
        ("card1,card2", "1.23457E+11,6", "4,6", "rounded"),
        ("card1,card2,card3", "4,,6", "4,6,", "''"),
        ("card1;card2", "0,5;48", "4;6", "'0,5'"),
    ] {
        let run = solve(format!("{header}\n{bad}\n{good}\n{bad}\n{good}\n"));
        run.assert_refused("2 bad lines, starting at line 2");
        assert_eq!(run.column("status"), json!(["error", "solved", "error", "solved"]), "{bad}");
        assert_eq!(run.column("line"), json!([2, null, 4, null]));
        assert!(run.records()[0]["message"].as_str().unwrap().contains(cause), "{run:?}");
    }
}

#[test]
fn a_file_that_can_only_be_guessed_at_is_refused() {
    for (text, cause) in [
        ("id,values\n1,3 3 8 8\n", "line 1: no column of this header holds the hand"),
        ("id,p,r,target\n1,4,6,24\n", "line 1: no column"),
        ("nums,cards\n4 6,2\n", "'nums' and 'cards'"),
        ("numbers,note\n4 6,\"open\n3 8,\n", "line 2: a quote"),
        ("[\n{\"nums\":[4,6]}\n]\n", "an object a line"),
        ("PK\x03\x04\0\0", "not text"),
    ] {
        let run = solve(text);
        run.assert_refused(cause);
        assert_eq!(run.stdout, "", "{text:?}");
    }
    feed("check --input -", "3 3 8 8\n").assert_refused("'answer'");
    feed("--input - -p countdown", "3 3 8 8\n").assert_refused("no target");
}

#[test]
fn answers_keep_their_order_on_any_number_of_threads() {
    let input = (0..20_000).map(|index| format!("{index}: {} {} 7 9\n", index % 13, index % 11)).join("");
    let [one, many] =
        [1, 4].map(|threads| feed(&format!("--input - --format csv --count --threads {threads}"), input.as_str()));
    assert!(one.stdout.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse()).eq((0..20_000).map(Ok)));
    assert!(one.stdout == many.stdout);
}

#[test]
fn replies_too_long_for_one_batch_all_arrive() {
    let run = feed("--input - --distinct none --ops +", "15: 1 2 3 4 5\n21: 1 2 3 4 5 6\n".repeat(3));
    let summaries = run.stdout.lines().filter(|line| line.ends_with("solutions")).collect_vec();
    assert_eq!(summaries, ["1 2 3 4 5: 1680 solutions", "1 2 3 4 5 6: 30240 solutions"].repeat(3));
    assert_eq!(run.stdout.lines().count(), 3 * (1681 + 30241));
}

#[test]
fn echoed_text_stays_text_in_a_spreadsheet() {
    let run = feed("check --input - --format csv", "numbers,answer\n4 6,=4*6\n4 6,\"@SUM(4,6)\"\n-4 6,+4\n");
    let rows = run.stdout.lines().collect_vec();
    assert!(rows[1].starts_with("4 6,24,'=4*6,"), "{run:?}");
    assert!(rows[2].starts_with("4 6,24,\"'@SUM(4,6)\","), "{run:?}");
    assert!(rows[3].starts_with("'-4 6,24,'+4,"), "{run:?}");
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        "utf-16le" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "utf-8-bom" => marked.into(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_way_of_saving_a_table_reads_the_same(
        puzzles in prop::collection::vec((prop::collection::vec(-99..999_i32, 1..4), -99..999_i32), 1..6),
        columns in Just(vec!["Numbers", "target", "note"]).prop_shuffle(),
        (delimiter, ending) in (select(vec![",", ";", "\t"]), select(vec!["\n", "\r\n", "\r", "\n\n"])),
        (title, list) in (select(vec!["", "Week 3", "My puzzles, hard"]), select(vec![" ", ",", ", "])),
        encoding in select(vec!["utf-8", "utf-8-bom", "utf-16le", "utf-16be"]),
        note in "[a-zé,;\"#\n ]{0,8}",
    ) {
        let quote = |cell: String| format!("\"{}\"", cell.replace('"', "\"\""));
        let rows = puzzles.iter().map(|(hand, target)| {
            let cell = |column: &&str| match *column {
                "Numbers" => quote(format!("[{}]", hand.iter().join(list))),
                "target" => target.to_string(),
                _ => quote(format!("n{note}")),
            };
            columns.iter().map(cell).join(delimiter)
        });
        let text = [title.to_owned(), columns.join(delimiter)].into_iter().chain(rows).join(ending);
        let run = solve(encode(&text, encoding));
        let (hands, targets): (Vec<_>, Vec<_>) = puzzles.into_iter().unzip();
        prop_assert_eq!((run.status, run.column("numbers"), run.column("target")), (0, json!(hands), json!(targets)));
    }

    #[test]
    fn junk_gets_answers_or_messages(text in "(numbers|target|card1|card2|answer|[-38,;:\"#.{}\\[\\] \t\r\n\u{feff}é]){0,60}") {
        let run = solve(text);
        let has_errors = run.records().iter().any(|record| record["status"] == "error");
        let is_refusal = run.status == 2 && run.stderr.contains("line ");
        prop_assert!(is_refusal || (run.status == 0 && !has_errors), "{:?}", run);
    }
}

/// So many lines are read, answered and written at the same time.
#[test]
fn a_long_file_is_answered_in_order_on_any_number_of_threads() {
    let line =
        |n: usize| if n % 9001 == 17 { "3 x\n".to_owned() } else { format!("{}: {} {}\n", n % 50, n % 47, n % 5) };
    let text: String = (0..60_000).map(line).collect();
    let [one, three] = [1, 3].map(|threads| feed(&format!("--input - --count --threads {threads}"), text.clone()));
    assert_eq!((one.status, one.stdout.lines().count()), (2, 60_000));
    assert!((one.status, one.stdout) == (three.status, three.stdout));
}
