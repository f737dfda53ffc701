//! The page's types, which are generated from the session's.

use ts_rs::{Config, TS, TypeVisitor};

use super::*;

/// Collects the declaration of a type, and of every type that it names.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            self.1.insert(T::ident(&self.0), format!("export {}\n", T::decl(&self.0)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_session() {
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Message>();
    let heading =
        "// Generated from src/session by `SENTE_WRITE_TYPES=1 cargo test --lib pages_types`.\n".to_owned();
    let text: String = [heading].into_iter().chain(declarations.1.into_values()).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser/wire.d.ts");
    if std::env::var_os("SENTE_WRITE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "{path} is out of date; its first line says what to run"
    );
}
