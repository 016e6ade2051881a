//! `sidhtool completions` and `sidhtool man`.

use super::Cli;
use crate::console;
use anyhow::Result;
use clap::{Command, CommandFactory};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sidhtool completions bash > ~/.local/share/bash-completion/completions/sidhtool")]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sidhtool", &mut script);
        console::print(script)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sidhtool man | man -l -")]
pub struct Man {}

impl Man {
    pub fn run(self) -> Result<()> {
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let manual = clap_mangen::Man::new(command.clone());
        manual.render_title(&mut page)?;
        manual.render_name_section(&mut page)?;
        manual.render_synopsis_section(&mut page)?;
        manual.render_description_section(&mut page)?;
        manual.render_extra_section(&mut page)?;
        describe_subcommands(&command, &mut page)?;
        console::print(String::from_utf8(page)?.replace(" EXTRA\n", " EXAMPLES\n"))
    }
}

/// Gives each subcommand a section, so that one page is the whole manual.
fn describe_subcommands(parent: &Command, page: &mut Vec<u8>) -> Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let (manual, mut parts) = (clap_mangen::Man::new(command.clone()), Vec::new());
        manual.render_synopsis_section(&mut parts)?;
        manual.render_description_section(&mut parts)?;
        manual.render_options_section(&mut parts)?;
        manual.render_extra_section(&mut parts)?;
        let title = command.get_bin_name().unwrap_or(command.get_name()).to_uppercase();
        page.extend(format!(".SH \"{title}\"\n{}", String::from_utf8(parts)?.replace(".SH ", ".SS ")).bytes());
        describe_subcommands(command, page)?;
    }
    Ok(())
}
