//! What Sente's web pages share: the board, the graph and the theme, and a way to put them into one file.

use serde_json::Value;

use super::files::BLANK_SEAL;

/// A file of a page, built into the program.
#[derive(Clone, Copy)]
pub struct Asset {
    pub name: &'static str,
    pub text: &'static str,
}

/// The files with these names, which lie beside the caller's source.
macro_rules! assets {
    ($($name:literal),* $(,)?) => {
        &[$($crate::tools::web::Asset { name: $name, text: include_str!($name) }),*]
    };
}
pub(crate) use assets;

pub const SHARED: &[Asset] = assets![
    "theme.css",
    "board.css",
    "graph.css",
    "board.js",
    "dom.js",
    "graph.js",
    "points.js",
    "stepper.js",
    "wood.js"
];

/// A page that needs no other file. The `template` gets, at the end of its head, the shared files, its `own`
/// style sheets and modules, of which the last is run, and the `data`, which `pageData` in dom.js returns.
pub fn self_contained(template: &str, own: &[Asset], data: &Value) -> String {
    let with_suffix = |suffix| SHARED.iter().chain(own).filter(move |asset| asset.name.ends_with(suffix));
    let styles: String = with_suffix(".css").map(|asset| asset.text).collect();
    let modules: serde_json::Map<_, _> = with_suffix(".js")
        .map(|asset| (file_name(asset.name).into(), module_url(asset.text).into()))
        .collect();
    let entry = with_suffix(".js").next_back().map_or("", |asset| file_name(asset.name));
    let head = format!(
        "<style>\n{styles}</style>\n\
         <script type=\"application/json\" id=\"data\">{}</script>\n\
         <script type=\"importmap\">{}</script>\n\
         <script type=\"module\">import \"{entry}\";</script>\n</head>",
        script_text(data),
        script_text(&serde_json::json!({ "imports": modules })),
    );
    template.replacen("</head>", &head, 1).replacen("<head>", &format!("<head><!-- {BLANK_SEAL} -->"), 1)
}

/// With no `<` in it, nothing in the JSON can close the script that holds it.
pub fn script_text(json: &Value) -> String {
    json.to_string().replace('<', "\\u003c")
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A module at a `data:` address has no folder, so it imports by bare file names, which the import map knows.
fn module_url(source: &str) -> String {
    let by_name = |line: &str| match line.split_once(" from \".") {
        Some((names, path)) if line.ends_with(".js\";") => format!("{names} from \"{}", file_name(path)),
        _ => line.to_owned(),
    };
    let lines = source.lines().map(|line| by_name(line).replace('%', "%25").replace('#', "%23"));
    format!("data:text/javascript;charset=utf-8,{}", lines.collect::<Vec<_>>().join("%0A"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_cannot_leave_its_script() {
        let data = serde_json::json!({"name": "</script><!-- </head> \u{2028}"});
        let page = self_contained("<head></head><body>", &[], &data);
        let held = page.split_once("id=\"data\">").unwrap().1.split_once('<').unwrap().0;
        assert_eq!(serde_json::from_str::<Value>(held).unwrap(), data);
        assert_eq!(page.matches("</head>").count(), 1);
    }

    #[test]
    fn a_module_imports_by_file_name_and_keeps_its_signs() {
        assert_eq!(
            module_url("import { a } from \"../web/dom.js\";\nthis.#b % 2;\n"),
            "data:text/javascript;charset=utf-8,import { a } from \"dom.js\";%0Athis.%23b %25 2;"
        );
    }
}
