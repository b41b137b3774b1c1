use std::collections::{BTreeSet, HashSet};

use ecs_registry::prelude::*;
use ecs_registry::{Bundle, ComponentStats, Entities, StrategyName, TaggedEntities, Values};

use crate::declaration::*;

#[test]
fn handles() {
    let entity: Entity = Entity::from_bits(2 << 32 | 7).unwrap();
    assert_eq!((entity.index(), entity.generation(), entity.to_bits()), (7u32, 2u32, 2u64 << 32 | 7));
    assert_eq!((format!("{entity} {entity:?}"), size_of::<Option<Entity>>()), ("7v2 7v2".to_owned(), 8));
    assert_eq!(BTreeSet::from([entity, Entity::DANGLING]).len(), HashSet::from([entity, Entity::DANGLING]).len());
    assert_eq!(serde_json::from_str::<Entity>("\"7v2\"").unwrap(), entity);
}

#[test]
fn creating_and_destroying() -> Result<(), Error> {
    fn spawn_any<R: Registry>(world: &mut R, bundle: impl Bundle<R>) -> Entity {
        world.spawn(bundle)
    }
    let mut world = World::new();
    let all: [Entity; 5] =
        [world.create(), world.try_create()?, world.spawn(()), world.try_spawn((Player,))?, spawn_any(&mut world, ())];
    let () = world.spawn_batch([(Position(1), Velocity(1))]);
    let () = world.try_spawn_batch((2..4).map(|x| (Position(x),)))?;
    let () = world.retain::<&Position>(|position| position.0 != 2);
    assert!(world.destroy(all[0]) && !world.contains(all[0]));

    let () = world.set_enabled(all[1], false);
    let () = world.try_set_enabled(all[2], false)?;
    let entities: Entities<'_> = world.entities();
    assert_eq!((entities.len(), world.len(), world.is_enabled(all[1])), (6, 6, false));
    let () = world.clear();
    assert!(world.is_empty());
    Ok(())
}

#[test]
fn components() -> Result<(), Error> {
    let mut world = World::new();
    let entity = world.create();
    let _: &mut Position = world.add(entity, Position(1));
    let _: &mut Velocity = world.try_add(entity, Velocity(2))?;
    let () = world.insert(entity, (Player, Gravity));
    let () = world.try_insert(entity, (Gizmo,))?;
    let _: &mut Health = world.get_or_default::<Health>(entity);
    let _: &mut Health = world.try_get_or_default::<Health>(entity)?;
    let _: &mut Bullet = world.get_or_insert_with(entity, || Bullet(3));
    let _: &mut Bullet = world.try_get_or_insert_with(entity, || Bullet(4))?;
    let _: Option<&mut Bullet> = world.get_mut::<Bullet>(entity);
    let _: Option<(&mut Position, &Velocity)> = world.fetch_mut::<(&mut Position, &Velocity)>(entity);
    assert_eq!(world.fetch::<(&Bullet, Option<&String>)>(entity), Some((&Bullet(3), None)));
    assert_eq!((world.get::<Position>(entity), world.has::<Player>(entity)), (Some(&Position(1)), true));

    let reference: ComponentRef<Position> = world.reference::<Position>(entity).unwrap();
    reference.get_mut(&mut world).unwrap().0 = 5;
    assert_eq!((reference.get(&world), reference.entity()), (Some(&Position(5)), entity));

    assert_eq!(world.remove::<Health>(entity), Some(Health(0)));
    assert_eq!(world.take::<(Bullet, Velocity)>(entity), Some((Bullet(3), Velocity(2))));
    let () = world.strip::<(Gizmo, Bullet)>(entity);
    let () = world.remove_all::<Gravity>();
    let signature: Signature<World> = world.signature(entity).unwrap();
    assert!(signature.contains::<Player>() && signature.contains_all(Signature::of::<(Position, Player)>()));
    assert!(signature.names().eq(["Position", "Player"]));
    assert_eq!(world.count::<Gravity>(), 0usize);
    Ok(())
}

#[test]
fn failures() {
    let mut world = World::new();
    world.spawn((Player,));
    let Rejected { value: (Player,), error } = world.try_spawn((Player,)).unwrap_err();
    let cause = match error {
        Error::StorageFull { component, limit: 1, .. } => component,
        Error::Dead { .. } | Error::RegistryFull { .. } | Error::EventsFull { .. } | Error::CommandsFull { .. } => "",
        _ => "",
    };
    assert_eq!(cause, "Player");
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert!(error.to_string().starts_with("`Player` is full"));
}

#[test]
fn storages_and_stats() {
    let mut world = World::new();
    let entity = world.spawn((Position(1), Velocity(2)));
    let packed: &mut Values<World, Velocity> = world.storage_mut::<Velocity>();
    packed.as_mut_slice()[0].0 += 1;
    packed.get_mut(entity).unwrap().0 += 1;
    packed.iter_mut().for_each(|velocity| velocity.0 += 1);
    assert!(packed.as_slice() == [Velocity(5)] && packed.entities().eq([entity]));
    let dense: &Values<World, Position> = world.storage::<Position>();
    assert_eq!((dense.len(), dense.is_empty(), dense.get(entity)), (1, false, dense.iter().next()));

    let stats: Stats = world.stats();
    let ComponentStats { name, strategy, count, limit, bytes, .. } = stats.iter().next().unwrap();
    let _: StrategyName = strategy;
    assert_eq!((name, strategy.to_string().as_str(), count, limit), ("Position", "Dense", 1usize, 256usize));
    assert!(bytes < stats.bytes() && stats.to_string().contains("Position"));
}

#[test]
fn tags() -> Result<(), Error> {
    let mut world = World::new();
    let (entity, name) = (world.create(), String::from("boss"));
    let () = world.tag(entity, &name);
    let () = world.try_tag(entity, 7)?;
    assert!(world.tags(entity).eq([Tag::Number(7), Tag::Name("boss")]));
    let bosses: TaggedEntities<'_> = world.tagged(Tag::from("boss"));
    assert!(bosses.eq([entity]));
    assert!(world.is_tagged(entity, 7) && world.untag(entity, "boss"));
    Ok(())
}

#[test]
fn blueprints() -> Result<(), Error> {
    let mut world = World::new();
    let blueprint: Blueprint<World> = Blueprint::new().with(Position(1)).with(Gravity);
    let first: Entity = world.spawn(&blueprint);
    world.spawn_batch([&blueprint]);
    world.insert(first, &blueprint);
    let copies: [Entity; 2] = [world.duplicate(first), world.try_duplicate(first)?];
    assert_eq!(world.blueprint(copies[1]), serde_json::from_str(r#"{ "Position": 1, "Gravity": true }"#).ok());
    Ok(())
}
