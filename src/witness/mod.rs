//! Full deals that fit a record or a view with hidden cards (H1 to H3). Values only: nothing here prints.

mod sample;

pub use sample::Sampler;
