//! The option `--game`.

use tahur::poker::Game;

#[derive(clap::Args)]
pub struct GameOption {
    /// omaha5 has five hole cards, omaha8 is hi/lo, and in shortdeck-trips trips beat a straight
    #[arg(long, default_value = "holdem", ignore_case = true)]
    pub game: Game,
}
