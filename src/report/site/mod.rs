//! What the site in `web/` shows, worded and ready to draw. `web/src/referee/answers.ts` mirrors these types.

mod choices;
mod draft;
mod house;
mod otherwise;
mod remark;
mod ruling;
mod tally;

pub use choices::Choices;
pub use house::House;
pub use otherwise::Otherwise;
pub use remark::Remark;
pub use ruling::Ruling;
pub use tally::{Tally, state_before};
