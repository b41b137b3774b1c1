//! The advisor's advice, and what to paste to take it.

use ecs_registry::{Advice, Advise, ComponentAdvice};
use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;

impl<R: Game> Desk<'_, R> {
    pub(super) fn advice(&self) -> Json {
        let advice = self.world.advice();
        let rows = advice.iter().map(|row| {
            json!({
                "name": row.name, "current": row.current.to_string(), "recommended": row.recommended.to_string(),
                "reason": row.reason, "warning": row.warning,
            })
        });
        json!({ "rows": rows.collect::<Json>(), "pastes": pastes(&advice), "report": advice.to_string() })
    }
}

/// A block for the game's own components and one for each layer, where they have a change.
fn pastes(advice: &Advice) -> Json {
    let layer_of = |row: &ComponentAdvice| row.name.split_once('.').map(|(layer, _)| layer);
    let rows: Vec<_> = advice.iter().collect();
    let groups = rows.chunk_by(|one, next| layer_of(one) == layer_of(next));
    let changed = groups.filter(|rows| rows.iter().any(|row| row.recommended != row.current));
    let paste = |rows: &[&ComponentAdvice]| match layer_of(rows[0]) {
        Some(layer) => {
            // Every component, so that an override that is there already is not lost.
            let line = |row: &&ComponentAdvice| format!("    {}: {},\n", &row.name[layer.len() + 1..], row.recommended);
            json!({ "layer": layer, "text": format!("{layer} {{\n{}}}", rows.iter().map(line).collect::<String>()) })
        }
        None => {
            let block = advice.declaration();
            let lines: Vec<_> = block.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            json!({ "layer": null, "text": lines.join("\n") })
        }
    };
    changed.map(paste).collect()
}
