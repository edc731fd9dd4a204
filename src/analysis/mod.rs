//! Searches about a record. They give values, and no words.

pub mod grade;
pub mod hint;
