//! How a request is declared.

/// Declares a struct whose fields are both flags and keys. A field's comment is its help and its description in the
/// schema, and `= value` gives it a default in both. `#[arg]` and `#[command]` are clap's, and apply only with `cli`.
macro_rules! request {
    (
        $(#[doc = $about:literal])*
        $(#[command($($command:tt)*)])?
        pub struct $name:ident {$(
            $(#[doc = $help:literal])*
            #[arg($($arg:tt)*)]
            $(#[serde($($serde:tt)*)])?
            $(#[schemars($($schemars:tt)*)])?
            $visibility:vis $field:ident: $holds:ty $(= $default:expr)?,
        )*}
    ) => {
        $(#[doc = $about])*
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(default)]
        #[cfg_attr(feature = "cli", derive(clap::Args) $(, command($($command)*))?)]
        pub struct $name {$(
            $(#[doc = $help])*
            #[cfg_attr(feature = "cli", arg($($arg)* $(, default_value_t = $default)?))]
            $(#[serde($($serde)*)])?
            $(#[schemars($($schemars)*)])?
            $visibility $field: $holds,
        )*}

        #[allow(clippy::derivable_impls, reason = "only if no field has a default of its own")]
        impl Default for $name {
            fn default() -> $name {
                $name { $($field: request!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $value:expr) => { $value };
}
pub(crate) use request;
