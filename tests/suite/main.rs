//! The integration tests, as one program so that they link once.

mod any_size;
mod reductions;
mod run;
