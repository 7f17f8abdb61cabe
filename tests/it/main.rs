//! The integration tests, in one binary so that they link once.

mod support;

mod brute;
mod figures;
mod properties;
mod published;
mod reports;
