//! Setters for the options that are names, which `derive_setters` cannot give a `&str`.

/// For each `Option<String>` field, a setter that takes a `&str` or an `Option` of one.
macro_rules! name_setters {
    ($options:ident { $($(#[$doc:meta])+ $field:ident,)+ }) => {
        impl $options {
            $($(#[$doc])+
            pub fn $field<'a>(self, name: impl Into<Option<&'a str>>) -> Self {
                Self { $field: name.into().map(String::from), ..self }
            })+
        }
    };
}
pub(crate) use name_setters;
