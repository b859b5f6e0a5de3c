//! The process's surroundings: the terminal, files, signals and memory.

pub mod bar;
pub mod files;
pub mod memory;
pub mod outputs;
pub mod progress;
pub mod signals;
pub mod terminal;
