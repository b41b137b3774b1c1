//! Filling a vertex buffer from a component column, a slice at a time.
//!
//! A `Packed` column is one slice. Any other is as many as `chunks` finds, and a view can filter them.

use std::time::Duration;

use ecs_registry::prelude::*;

/// Laid out as a shader would read it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
struct Vertex([f32; 2]);

/// Stands in for a buffer on the GPU, where each write has a fixed cost.
#[derive(Default)]
struct VertexBuffer {
    vertices: Vec<Vertex>,
    writes: usize,
}

impl VertexBuffer {
    fn upload<'a>(&mut self, slices: impl IntoIterator<Item = &'a [Vertex]>) {
        self.vertices.clear();
        self.writes = 0;
        for slice in slices {
            self.vertices.extend_from_slice(slice);
            self.writes += 1;
        }
    }
}

struct Hidden;

registry! {
    struct Terrain {
        capacity: 1000,
        components: { Vertex: Dense, Hidden: Empty },
        resources: { VertexBuffer },
    }
}

registry! {
    struct Particles {
        capacity: 1000,
        components: { Vertex: Packed },
    }
}

fn upload_visible(mut visible: View<Terrain, &Vertex, Without<Hidden>>, mut buffer: ResMut<VertexBuffer>) {
    buffer.upload(visible.chunks());
}

fn vertex(index: u32) -> Vertex {
    Vertex([index as f32, 0.0])
}

fn main() {
    let mut terrain = Terrain::new();
    let tiles = Vec::from_iter((0..1000).map(|index| terrain.spawn((vertex(index),))));
    terrain.add(tiles[100], Hidden);
    terrain.destroy(tiles[700]);

    let mut schedule = Schedule::<Terrain>::new();
    schedule.add(Phase::Render, upload_visible);
    schedule.run(&mut terrain, Duration::from_millis(16));

    // Two gaps make three runs, in index order.
    let buffer = terrain.resource::<VertexBuffer>();
    assert_eq!(buffer.vertices, Vec::from_iter((0..100).chain(101..700).chain(701..1000).map(vertex)));
    assert_eq!(buffer.writes, 3);
    println!("Dense:  {} vertices in {} writes", buffer.vertices.len(), buffer.writes);

    let mut particles = Particles::new();
    particles.spawn_batch((0..1000).map(|index| (vertex(index),)));
    particles.retain::<Entity>(|particle| particle.index() % 2 == 0);

    // Gaps cost nothing, but the order is the storage's own. `entities` tells whose each vertex is.
    let (mut buffer, storage) = (VertexBuffer::default(), particles.storage::<Vertex>());
    buffer.upload([storage.as_slice()]);
    assert_eq!(buffer.vertices, Vec::from_iter(storage.entities().map(|particle| vertex(particle.index()))));
    assert_eq!((buffer.vertices.len(), buffer.writes), (500, 1));
    println!("Packed: {} vertices in {} write", buffer.vertices.len(), buffer.writes);
}
