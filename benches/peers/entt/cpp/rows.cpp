// Each timed loop in EnTT, whole, so that a pass crosses from Rust only once or twice. See src/ffi.rs.

#include <bit>
#include <cstring>
#include <vector>

#include <entt/entity/registry.hpp>

#include "work.hpp"

using Entity = entt::entity;

// Only groups need signals, so the components that are never grouped do without them.
template <> struct entt::storage_type<Health> { using type = entt::storage<Health>; };
template <> struct entt::storage_type<Rotation> { using type = entt::storage<Rotation>; };
template <> struct entt::storage_type<Transform> { using type = entt::storage<Transform>; };
template <> struct entt::storage_type<Extra> { using type = entt::storage<Extra>; };

struct World {
    entt::registry registry;
    entt::storage_for_t<Health> *healths = nullptr;
    std::vector<Entity> batch;
    std::vector<uint8_t> bytes;
};

namespace {

// Holds the storages for as long as it lives.
auto spawner(World &world) {
    auto &registry = world.registry;
    return [&entities = registry.storage<Entity>(), &p = registry.storage<Position>(),
            &v = registry.storage<Velocity>(), &r = registry.storage<Rotation>(),
            &t = registry.storage<Transform>()](const Actor &actor) {
        const Entity entity = entities.generate();
        p.emplace(entity, actor.position);
        v.emplace(entity, actor.velocity);
        r.emplace(entity, actor.rotation);
        t.emplace(entity, actor.transform);
        return entity;
    };
}

// Yields one component of actor after actor, for a range `insert`.
template <class T> struct Parts {
    using iterator_category = std::input_iterator_tag;
    using difference_type = ptrdiff_t;
    using value_type = T;
    using reference = T;
    T Actor::*part;
    uint32_t seed = 0;
    T operator*() const { return actor(seed).*part; }
    Parts &operator++() { return ++seed, *this; }
};

template <class T> void insert(World &world, T Actor::*part) {
    world.registry.storage<T>().insert(world.batch.begin(), world.batch.end(), Parts<T>{part});
}

template <class T> void append(World &world, const T &value) {
    const auto *bytes = reinterpret_cast<const uint8_t *>(&value);
    world.bytes.insert(world.bytes.end(), bytes, bytes + sizeof(T));
}

template <class T> Span<const uint8_t> read(World &world) {
    world.bytes.clear();
    for (const T &value : world.registry.storage<T>()) append(world, value);
    return {world.bytes.data(), world.bytes.size()};
}

// In the order of `KernelId`.
template <class F> auto with_kernel(uint32_t id, F body) {
    switch (id) {
    case 0: return body(Planar{});
    case 1: return body(Spatial{});
    case 2: return body(Bytes{});
    case 3: return body(Integer{});
    case 4: return body(Cooldown{});
    case 5: return body(Matrix{});
    default: return body(Opaque{});
    }
}

auto movers(World &world) { return world.registry.group<Position, Velocity>(); }
auto unfrozen(World &world) { return world.registry.group<Position, Velocity>(entt::get<>, entt::exclude<Frozen>); }

} // namespace

extern "C" {

World *entt_new() { return new World; }
void entt_free(World *world) { delete world; }
void entt_clear(World &world) {
    world.registry.clear();
    world.registry.storage<Entity>().clear();
}

Entity entt_create(World &world) { return world.registry.create(); }
void entt_destroy(World &world, Entity entity) { world.registry.destroy(entity); }

void entt_add_position(World &world, Entity entity, const Position &value) {
    world.registry.emplace<Position>(entity, value);
}

void entt_add_extra(World &world, Entity entity, uint32_t number) {
    world.registry.storage<Extra>(number).emplace(entity, 1.0f);
}

void entt_set_velocity(World &world, Entity entity, const Velocity *value) {
    if (value) world.registry.emplace_or_replace<Velocity>(entity, *value);
    else world.registry.remove<Velocity>(entity);
}

void entt_move(World &world) {
    movers(world).each([](Position &position, const Velocity &velocity) { advance(position, velocity); });
}

void entt_move_unfrozen(World &world) {
    unfrozen(world).each([](Position &position, const Velocity &velocity) { advance(position, velocity); });
}

void entt_move_in_for_loop(World &world) {
    for (auto [entity, position, velocity] : movers(world).each()) advance(position, velocity);
}

void entt_move_pages(World &world) {
    const auto group = movers(world);
    constexpr size_t page = entt::component_traits<Position>::page_size;
    for (size_t start = 0; start < group.size(); start += page) {
        auto *positions = reinterpret_cast<float *>(group.storage<Position>()->raw()[start / page]);
        auto *velocities = reinterpret_cast<float *>(group.storage<Velocity>()->raw()[start / page]);
        advance_flat(positions, velocities, 3 * std::min(page, group.size() - start));
    }
}

void entt_double(World &world) {
    if (!world.healths) world.healths = &world.registry.storage<Health>();
    for (auto health = world.healths->rbegin(); health != world.healths->rend(); ++health) health->value *= 2;
}

// `contains` is the check that every other library makes; `get` alone is undefined for a stale handle.
uint64_t entt_sum_keys(World &world, Span<const Entity> entities) {
    const auto &positions = world.registry.storage<Position>();
    uint64_t sum = 0;
    for (const Entity entity : entities) {
        if (positions.contains(entity)) sum += std::bit_cast<uint32_t>(positions.get(entity).v[0]);
    }
    return sum;
}

void entt_add_health(World &world, Span<const Entity> entities, float value) {
    auto &storage = world.registry.storage<Health>();
    for (const Entity entity : entities) storage.emplace(entity, value);
}

void entt_remove_health(World &world, Span<const Entity> entities) {
    auto &storage = world.registry.storage<Health>();
    for (const Entity entity : entities) storage.erase(entity);
}

void entt_freeze(World &world, Span<const Entity> entities) {
    auto &storage = world.registry.storage<Frozen>();
    for (const Entity entity : entities) storage.emplace(entity);
}

void entt_thaw(World &world, Span<const Entity> entities) {
    auto &storage = world.registry.storage<Frozen>();
    for (const Entity entity : entities) storage.erase(entity);
}

uint64_t entt_count_frozen(World &world) { return world.registry.storage<Frozen>().size(); }

Entity entt_spawn(World &world, const Actor &actor) { return spawner(world)(actor); }

void entt_spawn_each(World &world, uint32_t count) {
    const auto spawn = spawner(world);
    for (uint32_t seed = 0; seed < count; ++seed) spawn(actor(seed));
}

void entt_spawn_batch(World &world, uint32_t count) {
    world.batch.resize(count);
    world.registry.create(world.batch.begin(), world.batch.end());
    insert(world, &Actor::position);
    insert(world, &Actor::velocity);
    insert(world, &Actor::rotation);
    insert(world, &Actor::transform);
}

void entt_destroy_slots(World &world, Span<const Entity> handles, Span<const uint32_t> slots) {
    for (const uint32_t slot : slots) world.registry.destroy(handles[slot]);
}

void entt_fill_slots(World &world, Span<Entity> handles, Span<const uint32_t> slots, uint32_t seed) {
    const auto spawn = spawner(world);
    for (const uint32_t slot : slots) handles[slot] = spawn(actor(seed + slot));
}

void entt_spawn_operands(World &world, uint32_t id, Span<const uint8_t> target, Span<const uint8_t> source) {
    with_kernel(id, [&]<class K>(K) {
        const Entity entity = world.registry.create();
        std::memcpy(&world.registry.emplace<Target<K>>(entity), target.data, std::min(sizeof(K), target.size));
        std::memcpy(&world.registry.emplace<Source<K>>(entity), source.data, std::min(sizeof(K), source.size));
    });
}

void entt_run_kernel(World &world, uint32_t id) {
    with_kernel(id, [&]<class K>(K) {
        auto group = world.registry.group<Target<K>, Source<K>>();
        group.each([](Target<K> &target, const Source<K> &source) { kernel(target.value, source.value); });
    });
}

Span<const uint8_t> entt_read_targets(World &world, uint32_t id) {
    return with_kernel(id, [&]<class K>(K) { return read<Target<K>>(world); });
}

Span<const uint8_t> entt_read_positions(World &world) { return read<Position>(world); }
Span<const uint8_t> entt_read_healths(World &world) { return read<Health>(world); }

Span<const uint8_t> entt_read_actors(World &world) {
    world.bytes.clear();
    const auto actors = world.registry.view<Position, Velocity, Rotation, Transform>();
    actors.each([&](auto &...parts) { (append(world, parts), ...); });
    return {world.bytes.data(), world.bytes.size()};
}
}
