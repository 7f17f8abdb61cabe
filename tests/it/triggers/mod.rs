mod agreement;
mod plain;
mod plain_dice;
mod plain_game;
mod plain_graph;
pub mod toy;
mod toy_menu;
mod toy_seeds;
