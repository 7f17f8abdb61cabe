//! The commands in the manual give the output that it shows.

#[test]
fn console_examples_run_as_shown() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
