//! Enums that people pick by name: in a flag, in the settings file or with a key.

/// A name that is not one of a setting's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{given}` is not one of: {}", .known.join(", "))]
pub struct UnknownChoice {
    pub(crate) given: String,
    pub(crate) known: &'static [&'static str],
}

/// Declares such an enum. The first variant is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident {
        $(#[$first_doc:meta])* $first:ident = $first_text:literal,
        $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "plugin", derive(bevy::reflect::Reflect))]
        #[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            #[cfg_attr(feature = "cli", value(name = $first_text))]
            $first,
            $(
                $(#[$variant_doc])*
                #[cfg_attr(feature = "cli", value(name = $text))]
                $variant,
            )*
        }

        impl $name {
            /// Every value, the default first.
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
            const NAMES: &[&str] = &[$first_text, $($text),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownChoice;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(text));
                found.map(|at| Self::ALL[at]).ok_or_else(|| $crate::UnknownChoice {
                    given: text.to_owned(),
                    known: Self::NAMES,
                })
            }
        }
    };
}

pub(crate) use choice;
