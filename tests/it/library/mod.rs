//! What all questions share: results that are the command's JSON, the context, and errors.

mod context;
mod errors;
mod json;
