//! The page, embedded. A test checks that each of its files is here.

macro_rules! embedded {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../../page/", $path)))),*] };
}

const FILES: &[(&str, &str)] = embedded! {
    "enter.js" "footer.js" "header.js" "icon.svg" "index.html" "main.js"
    "core/api.js" "core/app.js" "core/dom.js" "core/focus.js" "core/format.js" "core/memory.js"
    "core/notices.js" "core/poll.js" "core/repeats.js" "core/token.js"
    "entities/card.js" "entities/chooser.js" "entities/detail.js" "entities/field.js" "entities/filters.js"
    "entities/keys.js" "entities/list.js" "entities/resources.js" "entities/screen.js" "entities/value.js"
    "storages/advice.js" "storages/queues.js" "storages/screen.js" "storages/slots.js"
    "style/base.css" "style/charts.css" "style/controls.css" "style/entities.css"
    "style/layout.css" "style/narrow.css" "style/tables.css" "style/values.css"
    "systems/plot.js" "systems/screen.js"
    "time/changes.js" "time/saves.js" "time/screen.js" "time/transport.js"
    "widgets/canvas.js" "widgets/icons.js" "widgets/parts.js" "widgets/scroller.js" "widgets/table.js"
};

/// The media type and the text of the file at a URL's path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let path = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (_, text) = FILES.iter().find(|(name, _)| *name == path)?;
    let kind = match path.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
