//! Results as files.

use hotdice::*;

use crate::support::{Sandbox, ask, assert_mentions, file, files_in, rules};

#[test]
fn a_folder_takes_only_the_report_that_it_was_prepared_for() {
    let (sandbox, pig, context) = (Sandbox::new(), rules("pig", ""), Context::default());
    let folder =
        Folder::prepare(&SaveOptions::new(sandbox.path("out")), Question::Analyze(&pig)).unwrap();
    let analysis = ask(analyze, &pig, AnalyzeOptions::default());
    assert_eq!(folder.save(&analysis, &context).unwrap(), Question::Analyze(&pig).file_names());
    let saved = files_in(&sandbox.path("out"));

    let games =
        ask(simulate, &pig, SimulateOptions::default().players([Strategy::KeepMost]).games(1));
    // The files of the last two are among those of an analysis.
    for other in
        [Report::from(&games), analysis.turn.as_ref().unwrap().into(), (&analysis.summary).into()]
    {
        assert_mentions(
            &folder.save(other, &context).unwrap_err().to_string(),
            &["another question"],
        );
    }
    assert!(files_in(&sandbox.path("out")) == saved);
}

#[test]
fn rows_of_a_sweep_that_are_lost_from_the_disk_are_an_error() {
    let (sandbox, context) = (Sandbox::new(), Context::default());
    let options = SweepOptions::default().vary(["sides=4".parse().unwrap()]);
    let saving = SaveOptions::new(sandbox.path("out"));
    let sweep = sweep_on_disk(&file("pig"), &options, Some(&saving), &context).unwrap();
    let write = || Report::from(&sweep).write(Format::Csv, &mut Vec::new(), &context);
    write().unwrap();
    sandbox.write("out/sweep.csv", "");
    assert_mentions(&write().unwrap_err().to_string(), &["cannot read", "sweep.csv"]);
}
