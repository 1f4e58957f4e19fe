//! The option `--rules`.

use tahur::poker::Rules;

#[derive(clap::Args)]
pub struct RulesOption {
    /// Under jutge, A-2-3-4-5 is no straight and a tie goes to the earlier seat
    #[arg(long, default_value = "standard", ignore_case = true)]
    pub rules: Rules,
}
