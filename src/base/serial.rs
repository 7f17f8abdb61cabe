//! Types that stand in JSON as something simpler than they are.

use serde::{Serialize, Serializer};

/// Serializes pairs as a map, in their order.
pub(crate) fn as_map<S: Serializer>(
    pairs: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// Deserializes each type from the text that it is parsed from.
macro_rules! deserialize_from_text {
    ($name:ty) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                given: D,
            ) -> std::result::Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(given)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use deserialize_from_text;

/// Gives a type the schema of what its own `Serialize` writes.
macro_rules! schema_as {
    ($name:ty, $written:ty) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                generator.subschema_for::<$written>()
            }
        }
    };
}
pub(crate) use schema_as;
