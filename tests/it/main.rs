//! The integration tests, in one binary so that they link once.

mod support;

mod balance;
mod brute;
mod check;
mod cookbook;
mod faces;
mod figures;
mod house_rules;
mod layout;
mod library;
mod limits;
mod manual;
mod matches;
mod mutations;
mod options;
mod output;
mod page;
mod play;
mod properties;
mod published;
mod reports;
mod rerolls;
mod review;
mod rule_files;
mod score;
mod shell;
mod soup;
mod tables;
mod to_win;
mod triggers;
