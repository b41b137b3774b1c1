//! ecs-registry against other ECS libraries. README.md has the method.

fn main() -> anyhow::Result<()> {
    let libraries: Vec<_> = [ours::LIBRARY].into_iter().chain(rivals::LIBRARIES).chain(entt::LIBRARY).collect();
    harness::main(&libraries)
}
