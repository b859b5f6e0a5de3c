//! A comparison written out: a file for each form.

mod csv;
mod json;
mod markdown;
mod plot;
mod tables;
mod text;
