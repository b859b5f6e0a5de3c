//! The integration tests, as one program so that they link once.

mod any_size;
mod commands;
mod examples;
mod formats;
mod manual;
mod reductions;
mod run;
mod version_1;
