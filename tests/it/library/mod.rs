//! What all questions share: results that are the command's JSON, the context, errors and saving.

mod context;
mod errors;
mod front_ends;
mod json;
mod saving;
