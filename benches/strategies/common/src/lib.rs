//! What the programs of the strategy benchmark share.

pub mod axes;
pub mod filter;
pub mod results;
pub mod scene;
pub mod table;
pub mod timing;
