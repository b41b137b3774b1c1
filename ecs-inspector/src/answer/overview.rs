//! What every screen needs.

use ecs_registry::{ByName, Introspect, Named};
use ecs_value::{Capture, Value};
use serde_json::{Value as Json, json};

use super::Desk;
use crate::Game;

impl<R: Game> Desk<'_, R> {
    pub(super) fn status(&self) -> Json {
        let history = &self.session.history;
        let states = R::state_names().filter_map(|name| {
            let Value::Struct(fields) = self.world.serialize_resource(name, Capture { items: 4 }).ok()? else {
                return None;
            };
            Some(json!({ "name": name, "current": fields.first()?.1.to_string() }))
        });
        let frames = self.session.meter.recent(self.playback.frame);
        let errors: u64 = frames.last().iter().flat_map(|frame| &frame.systems).map(|system| system.errors).sum();
        json!({
            "states": states.collect::<Json>(),
            "errors": errors,
            "run": self.run.id,
            "returns": self.run.returns,
            "frame": self.playback.frame,
            "paused": self.playback.is_paused(),
            "entities": self.world.len(),
            "history": {
                "frames": history.frames().map(|kept| [*kept.start(), *kept.end()]),
                "bytes": history.footprint().used,
                "limit": history.limit(),
                "recording": history.is_recording(),
                "obstacle": history.obstacle(),
            },
        })
    }

    pub(super) fn declaration(&self) -> Json {
        let item = |item: Named| json!({ "name": item.name, "transient": item.transient });
        json!({
            "name": R::registry_name(),
            "components": self.world.declared_components().map(item).collect::<Json>(),
            "relations": self.world.declared_relations().map(|relation| relation.name).collect::<Json>(),
        })
    }
}
