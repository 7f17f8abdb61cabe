//! The integration tests, in one binary so that they link once.

mod support;

mod brute;
mod properties;
