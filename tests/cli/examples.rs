//! Every `console` example in the manual. `TRYCMD=overwrite` refreshes their output.

#[test]
fn the_manual_shows_real_output() {
    trycmd::TestCases::new().case("*.md").case("docs/*.md");
}
