//! Decides whether a stream gets colour.

use std::io::IsTerminal;
use std::sync::OnceLock;

use clap::{ColorChoice, Parser, ValueEnum as _};

static FLAG: OnceLock<ColorChoice> = OnceLock::new();

/// Reads `--color` ahead of the other arguments, so that it holds for help and usage errors too.
pub fn parse_arguments<T: Parser>() -> T {
    FLAG.get_or_init(last_flag);
    T::try_parse().unwrap_or_else(|error| {
        let color = if error.use_stderr() { choice(&std::io::stderr()) } else { choice(&std::io::stdout()) };
        color.write_global();
        error.exit()
    })
}

/// The last `--color WHEN` or `--color=WHEN` that is sound.
fn last_flag() -> ColorChoice {
    let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words.take_while(|word| word != "--").collect();
    for pair in words.windows(2).rev() {
        let value = match pair[1].strip_prefix("--color=") {
            Some(value) => value,
            None if pair[0] == "--color" => &pair[1],
            None => continue,
        };
        if let Ok(choice) = ColorChoice::from_str(value, false) {
            return choice;
        }
    }
    ColorChoice::default()
}

pub fn choice(stream: &impl IsTerminal) -> anstream::ColorChoice {
    if is_on(stream) { anstream::ColorChoice::Always } else { anstream::ColorChoice::Never }
}

pub fn is_on(stream: &impl IsTerminal) -> bool {
    match FLAG.get().copied().unwrap_or_default() {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto if variable("NO_COLOR").is_some() => false,
        ColorChoice::Auto if variable("CLICOLOR_FORCE").is_some_and(|value| value != "0") => true,
        ColorChoice::Auto => {
            stream.is_terminal() && !console::is_dumb() && variable("CLICOLOR").is_none_or(|value| value != "0")
        }
    }
}

/// Whether the terminal says that it takes any colour. The others are held to the usual 256.
pub fn is_true() -> bool {
    variable("COLORTERM").is_some_and(|value| ["truecolor", "24bit"].contains(&&*value))
        || variable("TERM").is_some_and(|name| name.ends_with("-direct"))
        || variable("WT_SESSION").is_some()
}

/// An empty one counts as unset.
fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}
