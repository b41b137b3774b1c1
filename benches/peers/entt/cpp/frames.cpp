// The whole frames of the crate `work`, operation for operation, with as many owning groups as can be had together.
// See src/frames.rs.

#include <cmath>
#include <vector>

#include <entt/entity/registry.hpp>

#include "work.hpp"

using Entity = entt::entity;

namespace frames {

struct Sprite { uint32_t image; uint16_t frame, visible; };
struct Growth { float size, rate; };
struct Animation { uint16_t frames; };
struct Vigour { float value; }; // `Health`, whose storage in rows.cpp cannot be grouped
struct Hunger { float value; };
struct Purse { uint32_t value; };
struct Wage { uint32_t value; };
struct Glow { float value; };
struct Fuel { float value; };
struct Life { uint32_t frames; };
struct Tint { uint8_t channels[4]; };
struct Weight { float value; };
struct Aim { Entity target; };
struct Burning { float value; };
struct Mending { float value; };
struct Pushed { float v[3]; };
struct Dazed { float value; };
struct Pose { float translation[3], rotation[4], scale[3]; };
struct Pace { float v[3]; };
struct Goal { float v[3]; };
struct Mind { enum { Resting, Chasing, Fleeing } state; uint32_t frames; };
struct Prey { Entity target; };

enum class Kind : uint32_t { Rock, Tree, Lamp, House, Citizen, Guard, Animal, Cart };

struct Dweller {
    Kind kind;
    Position position;
    Velocity velocity;
    Sprite sprite;
    Growth growth;
    Vigour health;
    Hunger hunger;
    Purse purse;
    Wage wage;
    Glow glow;
    Fuel fuel;
    Animation animation;
};

// It holds every storage, so that a spawn looks none up.
template <class... T> struct Storages {
    entt::registry registry;
    std::tuple<entt::storage_for_t<T> &...> held{registry.storage<T>()...};
    std::vector<Entity> over;
    std::vector<uint8_t> bytes;

    template <class U> auto &of() { return std::get<entt::storage_for_t<U> &>(held); }

    template <class... U> Entity spawn(const U &...values) {
        const Entity entity = registry.create();
        (of<U>().emplace(entity, values), ...);
        return entity;
    }

    template <class U> Span<const uint8_t> read() {
        bytes.clear();
        for (const U &value : of<U>()) {
            const auto *first = reinterpret_cast<const uint8_t *>(&value);
            bytes.insert(bytes.end(), first, first + sizeof(U));
        }
        return {bytes.data(), bytes.size()};
    }

    template <class U> void change(Span<const Entity> losses, Span<const Entity> gains, const void *status) {
        for (const Entity unit : losses) of<U>().erase(unit);
        for (const Entity unit : gains) of<U>().emplace(unit, *static_cast<const U *>(status));
    }
};

using Game = Storages<Position, Velocity, Sprite, Growth, Animation, Vigour, Hunger, Purse, Wage, Glow, Fuel, Life, Tint,
                      Weight, Aim, Burning, Mending, Pushed, Dazed, Pose, Pace, Goal, Mind, Prey>;

inline void steer(Velocity &__restrict velocity, const Position &from, const Position &to, float pull) {
    for (int axis = 0; axis < 3; ++axis) velocity.v[axis] = velocity.v[axis] * 0.9f + (to.v[axis] - from.v[axis]) * pull;
}

void move(entt::registry &registry) {
    registry.group<Position, Velocity>().each([](Position &position, const Velocity &velocity) { advance(position, velocity); });
}

inline float dot(const float (&v)[3]) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }

inline void think(Mind &__restrict mind, const Pose &pose, const Goal &goal) {
    const auto &at = pose.translation;
    const bool is_near = dot({at[0] - goal.v[0], at[1] - goal.v[1], at[2] - goal.v[2]}) < 200 * 200;
    if (mind.state == Mind::Chasing) {
        if (is_near) mind = {Mind::Fleeing, 15};
    } else if (mind.frames != 0) {
        --mind.frames;
    } else {
        mind = mind.state == Mind::Resting ? Mind{Mind::Chasing, 0} : Mind{Mind::Resting, 10};
    }
}

inline void steer(Pace &__restrict pace, const Mind &mind, const Pose &pose, const Goal &goal) {
    constexpr float speeds[] = {0, 8, -12};
    const auto &at = pose.translation;
    const float way[] = {goal.v[0] - at[0], goal.v[1] - at[1], goal.v[2] - at[2]};
    const float scale = 1 / std::sqrt(dot(way));
    const bool has_way = std::isfinite(scale) && scale > 0;
    for (int axis = 0; axis < 3; ++axis) {
        pace.v[axis] += ((has_way ? way[axis] * scale : 0) * speeds[mind.state] - pace.v[axis]) * 0.125f;
    }
}

extern "C" {

Game *entt_game_new() { return new Game; }
void entt_game_free(Game *game) { delete game; }

void entt_town_spawn(Game &game, const Dweller &d) {
    switch (d.kind) {
    case Kind::Rock: game.spawn(d.position, d.sprite); break;
    case Kind::Tree: game.spawn(d.position, d.sprite, d.growth); break;
    case Kind::Lamp: game.spawn(d.position, d.sprite, d.glow); break;
    case Kind::House: game.spawn(d.position, d.sprite, d.health, d.purse, d.wage); break;
    case Kind::Citizen: game.spawn(d.position, d.velocity, d.sprite, d.animation, d.health, d.hunger, d.purse, d.wage); break;
    case Kind::Guard: game.spawn(d.position, d.velocity, d.sprite, d.animation, d.health, d.purse, d.wage); break;
    case Kind::Animal: game.spawn(d.position, d.velocity, d.sprite, d.animation, d.health, d.hunger); break;
    case Kind::Cart: game.spawn(d.position, d.velocity, d.sprite, d.fuel); break;
    }
}

void entt_town_frame(Game &game) {
    auto &registry = game.registry;
    move(registry);
    registry.group<Position, Velocity>().each([](const Position &position, Velocity &velocity) {
        for (int axis = 0; axis < 3; ++axis) {
            if (position.v[axis] < 0) velocity.v[axis] = std::abs(velocity.v[axis]);
            else if (position.v[axis] > 1000) velocity.v[axis] = -std::abs(velocity.v[axis]);
        }
    });
    registry.group<Fuel>(entt::get<Position, Velocity>).each([](Fuel &fuel, const Position &position, const Velocity &velocity) {
        const float left = fuel.value - std::abs(velocity.v[0]) - std::abs(velocity.v[2]);
        fuel.value = left < 0 || position.v[0] < 10 ? 500 : left;
    });
    registry.view<Hunger>().each([](Hunger &hunger) { hunger.value = hunger.value > 1 ? 0 : hunger.value + 0.001f; });
    registry.group<Vigour, Hunger>().each([](Vigour &health, const Hunger &hunger) {
        health.value = std::clamp(health.value + 0.5f - hunger.value, 0.0f, 100.0f);
    });
    registry.group<Purse, Wage>().each([](Purse &purse, const Wage &wage) { purse.value += wage.value; });
    registry.view<Growth>().each([](Growth &growth) { growth.size = std::min(growth.size + growth.rate, 1.0f); });
    registry.group<Glow>(entt::get<Position>).each([](Glow &glow, const Position &position) {
        const float level = glow.value + 0.01f + position.v[0] * 1e-5f;
        glow.value = level > 1 ? level - 1 : level;
    });
    registry.group<Sprite, Animation>().each([](Sprite &sprite, const Animation &animation) {
        sprite.frame = sprite.frame + 1 < animation.frames ? sprite.frame + 1 : 0;
    });
    registry.view<Sprite, Position>().each([](Sprite &sprite, const Position &position) {
        sprite.visible = (std::abs(position.v[0] - 500) < 200) & (std::abs(position.v[2] - 500) < 120);
    });
}

Entity entt_swarm_enemy(Game &game, const Position &p, const Velocity &v, Life life, Vigour health) {
    return game.spawn(p, v, life, health);
}

Entity entt_swarm_shot(Game &game, const Position &p, const Velocity &v, Life life, Entity target) {
    return game.spawn(p, v, life, Aim{target});
}

Entity entt_swarm_particle(Game &game, const Position &p, const Velocity &v, Life life, const Tint &tint, Weight weight) {
    return game.spawn(p, v, life, tint, weight);
}

void entt_swarm_systems(Game &game) {
    auto &registry = game.registry;
    const auto &targets = game.of<Position>();
    registry.group<Aim>(entt::get<Velocity, Position>).each([&](const Aim &aim, Velocity &velocity, const Position &position) {
        if (targets.contains(aim.target)) steer(velocity, position, targets.get(aim.target), 0.002f);
    });
    registry.group<Vigour>(entt::get<Velocity, Position>).each([](const Vigour &health, Velocity &velocity, const Position &position) {
        steer(velocity, position, {{500, 500, 500}}, health.value * 1e-5f);
    });
    registry.group<Weight>(entt::get<Velocity>).each([](const Weight &weight, Velocity &velocity) { velocity.v[1] -= weight.value; });
    move(registry);
    registry.view<Tint>().each([](Tint &tint) { tint.channels[3] = std::max(tint.channels[3] - 3, 0); });
    registry.view<Vigour>().each([](Vigour &health) { health.value = std::min(health.value + 2, 100.0f); });
}

void entt_swarm_expire(Game &game) {
    game.registry.view<Life>().each([&](Entity entity, Life &life) {
        if (--life.frames == 0) game.over.push_back(entity);
    });
    game.registry.destroy(game.over.begin(), game.over.end());
    game.over.clear();
}

Entity entt_effects_spawn(Game &game, const Position &position, const Sprite &sprite, const Velocity *velocity, Vigour health) {
    return velocity ? game.spawn(position, sprite, *velocity, health) : game.spawn(position, sprite);
}

// The statuses are numbered in the order of `Director::next_frame`.
void entt_effects_change(Game &game, uint32_t number, Span<const Entity> losses, Span<const Entity> gains, const void *status) {
    switch (number) {
    case 0: return game.change<Burning>(losses, gains, status);
    case 1: return game.change<Mending>(losses, gains, status);
    case 2: return game.change<Pushed>(losses, gains, status);
    default: return game.change<Dazed>(losses, gains, status);
    }
}

void entt_effects_systems(Game &game) {
    auto &registry = game.registry;
    registry.group<Burning, Vigour>().each([](const Burning &burning, Vigour &health) {
        health.value = std::max(health.value - burning.value, 0.0f);
    });
    registry.group<Mending>(entt::get<Vigour>).each([](const Mending &mending, Vigour &health) {
        health.value = std::min(health.value + mending.value, 100.0f);
    });
    registry.group<Pushed>(entt::get<Position>).each([](const Pushed &pushed, Position &position) {
        advance(position, {{pushed.v[0], pushed.v[1], pushed.v[2]}});
    });
    registry.group<Dazed>(entt::get<Velocity>).each([](const Dazed &dazed, Velocity &velocity) {
        velocity.v[0] -= velocity.v[2] * dazed.value;
        velocity.v[2] += velocity.v[0] * dazed.value;
    });
    move(registry);
}

// A new agent rests, and an agent with no target has the null entity.
Entity entt_arena_spawn(Game &game, const Pose &pose, const Pace &pace, const Goal &goal, uint32_t rest, Life life, Entity target) {
    return game.spawn(pose, pace, goal, Mind{Mind::Resting, rest}, life, Prey{target});
}

void entt_arena_systems(Game &game) {
    const auto agents = game.registry.group<Pose, Pace, Goal, Mind, Prey>();
    const auto &targets = game.of<Pose>();
    agents.each([&](Pose &, Pace &, Goal &goal, Mind &, const Prey &prey) {
        goal = {{500, 500, 500}};
        if (targets.contains(prey.target)) std::copy_n(targets.get(prey.target).translation, 3, goal.v);
    });
    agents.each([](const Pose &pose, Pace &, const Goal &goal, Mind &mind, Prey &) { think(mind, pose, goal); });
    agents.each([](const Pose &pose, Pace &pace, const Goal &goal, const Mind &mind, Prey &) { steer(pace, mind, pose, goal); });
    agents.each([](Pose &__restrict pose, const Pace &pace, Goal &, Mind &, Prey &) {
        for (int axis = 0; axis < 3; ++axis) pose.translation[axis] += pace.v[axis];
    });
}

void entt_rebound_spawn(Game &game, const Position &p, const Velocity &v, Vigour health) { game.spawn(p, v, health); }

void entt_rebound_pass(Game &game) {
    game.registry.group<Position, Velocity, Vigour>().each([](Position &position, Velocity &velocity, const Vigour &health) {
        if (health.value < 50) {
            advance(position, velocity);
            for (float &speed : velocity.v) speed = -speed;
        }
    });
}

// In the order of `Column`.
Span<const uint8_t> entt_game_read(Game &game, uint32_t column) {
    constexpr std::array readers{&Game::read<Position>, &Game::read<Velocity>, &Game::read<Vigour>, &Game::read<Fuel>,
                                 &Game::read<Hunger>,   &Game::read<Purse>,    &Game::read<Growth>, &Game::read<Glow>,
                                 &Game::read<Sprite>,   &Game::read<Life>,     &Game::read<Tint>,   &Game::read<Pose>,
                                 &Game::read<Pace>,     &Game::read<Goal>};
    return (game.*readers.at(column))();
}
}

} // namespace frames
