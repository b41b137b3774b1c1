//! Each way for a file to be wrong has its own message. `reload` checks that the running game is unchanged.

use ErrorKind::*;

use super::*;

fn text(format: Format) -> String {
    String::from_utf8(ecs_files::to_bytes(&game(3), format).unwrap()).unwrap()
}

#[test]
fn flipping_any_bit_of_a_binary_save_is_called_damage() {
    let save = ecs_files::to_bytes(&game(3), Format::Binary).unwrap();
    for bit in 0..save.len() * 8 {
        let mut save = save.clone();
        save[bit / 8] ^= 1 << (bit % 8);
        assert_fails(reload(&save), Damaged, &["damaged"]);
    }
}

#[test]
fn a_save_that_ends_anywhere_else_is_cut_short() {
    let mut world = game(0);
    world.spawn((Name("a (b)".into()), Shape::Float(Some((-1.5).into()))));
    for format in FORMATS {
        let save = ecs_files::to_bytes(&world, format).unwrap();
        for len in 1..save.len() - usize::from(format != Format::Binary) {
            assert_fails(reload(&save[..len]), CutShort, &["cut short"]);
        }
    }
}

#[test]
fn what_follows_a_save_is_trailing_text() {
    for format in FORMATS {
        let save = ecs_files::to_bytes(&game(3), format).unwrap();
        assert_fails(reload(&save.repeat(2)), TrailingText, &["trailing text"]);
    }
}

#[test]
fn an_empty_file_and_other_kinds_of_file_say_so() {
    for empty in [&b""[..], b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"] {
        assert_fails(reload(empty), ErrorKind::Empty, &["empty"]);
    }
    for other in
        [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], b"\xff\xd8\xff\xe0", b"Dear diary", b"[1]", b"{\"name\": 1}", b"(a: 1)"]
    {
        assert_fails(reload(other), NotASave, &["not a save"]);
    }
}

#[test]
fn a_save_from_a_newer_game_is_refused_unless_that_is_allowed() {
    registry! { struct Newer { capacity: 8, version: 3, components: {} } }
    for format in FORMATS {
        let save = ecs_files::to_bytes(&Newer::new(), format).unwrap();
        assert_fails(reload(&save), TooNew, &["too new", "version 3", "allow_newer"]);
        let loaded = ecs_files::from_bytes(&mut game(1), &save, LoadOptions::default().allow_newer(true)).unwrap();
        assert_eq!((loaded.version, loaded.missing), (3, vec!["Visited".to_owned()]));
    }
    assert_fails(reload(br#"{ "components": { "Mana": {} }, "format": 1, "version": 3 }"#), TooNew, &["version 3"]);
    assert_fails(reload(br#"{ "format": 99 }"#), TooNew, &["format 99"]);
}

#[test]
fn a_mistake_in_text_has_its_line() {
    for format in [Format::Json, Format::Ron] {
        let good = text(format);
        let line = 1 + good.lines().position(|line| line.contains("Ölga 1")).unwrap();
        for (bad, kind, words) in [("\"Ölga 1\" 7", Damaged, "damaged"), ("7", Invalid, "`Name` of entity 1v1")] {
            let error = reload(good.replace("\"Ölga 1\"", bad).as_bytes()).unwrap_err();
            assert_eq!(error.line(), Some(line), "{error}");
            // RON's parser has one kind of error for both.
            assert_fails::<()>(Err(error), if format == Format::Ron { Damaged } else { kind }, &[words]);
        }
        assert_fails(reload(good.replace("Name", "Title").as_bytes()), Invalid, &["unknown name `Title`"]);
    }
}

#[test]
fn a_comment_in_json_is_called_one() {
    for save in ["// mine\n{ \"format\": 3 }", "{ \"format\": 3 /* mine */ }", "{ # mine\n\"format\": 3 }"] {
        assert_fails(reload(save.as_bytes()), Damaged, &["JSON has no comments", "line 1"]);
    }
}

/// Runs a test on a stack of a thread's default size, whatever `RUST_MIN_STACK` says.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_file_that_nests_without_end_is_an_error_in_each_form() {
    on_small_stack(|| {
        let deep = |start: &str, level: &str| format!("{start}{}", level.repeat(200_000)).into_bytes();
        let json = r#"{ "format": 1, "components": { "Shape": { "0v1": "#;
        let ron = r#"(format: 1, components: { "Shape": { "0v1": "#;
        let body = [&b"\x81\xa1x"[..], &[0x91; 200_000]].concat();
        let (len, checksum) = ((body.len() as u64).to_le_bytes(), crc32fast::hash(&body).to_le_bytes());
        for save in [
            deep(json, r#"{ "List": ["#),
            deep(&format!(r#"{json}{{ "Untagged": "#), "["),
            deep(ron, "List(["),
            deep("(x: ", "["),
            deep("(x: ", "(a: "),
            deep(&format!("{ron}Untagged("), "(a: "),
            deep(&format!("{ron}Untagged("), "A(a: "),
            deep(r#"(format: 3, components: { "Shape": { "#, "[Some("),
            [&b"\x89ECSsave"[..], &len, &checksum, &body].concat(),
        ] {
            assert_fails(reload(&save), TooDeep, &["nested too deep"]);
        }
        let removal = deep(r#"(format: 3, removals: { "A": ([(0, true, ("#, "[Some(");
        assert_fails(reload(&removal), CutShort, &["cut short"]);
    });
}

#[test]
fn a_value_is_written_as_deep_as_it_loads_and_no_deeper() {
    on_small_stack(|| {
        let nest = |depth| {
            let mut world = game(0);
            world.spawn(((0..depth).fold(Shape::Unit, |inner, _| Shape::List(vec![inner])),));
            world
        };
        for format in FORMATS {
            let most = most_levels(format) / 2;
            assert_eq!(reload(&ecs_files::to_bytes(&nest(most), format).unwrap()).unwrap(), nest(most));
            assert_fails(
                ecs_files::to_bytes(&nest(most + 1), format),
                TooDeep,
                &["`Shape` of entity 0v1", "nested too deep"],
            );
        }
    });
}

fn most_levels(format: Format) -> u32 {
    if format == Format::Ron { 128 } else { 256 }
}

#[test]
fn the_deepest_save_can_be_passed_over() {
    #[derive(Serialize, Deserialize)]
    enum Plan {
        Rest,
        Then { next: Box<Plan> },
    }
    #[derive(Serialize, Deserialize)]
    struct Mind {
        plan: Plan,
    }
    #[derive(Serialize, Deserialize)]
    struct Order(Plan);
    #[derive(Serialize, Deserialize)]
    struct Emptied {}
    registry! { struct Plans { capacity: 1, components: { Plan: Dense, Mind: Dense }, events: { Order } } }
    registry! { struct Later { capacity: 1, components: { Mind = Emptied: Dense } } }

    on_small_stack(|| {
        let folder = tempfile::tempdir().unwrap();
        let plan = |depth| (0..depth).fold(Plan::Rest, |next, _| Plan::Then { next: next.into() });
        for slot in ["a.save", "a.json", "a.ron"].map(|name| folder.path().join(name)) {
            let (mut world, most) = (Plans::new(), most_levels(Format::of(&slot)));
            world.spawn((plan(most), Mind { plan: plan(most - 1) }));
            world.send(Order(plan(most - 1)));
            ecs_files::save(&world, &slot).unwrap();
            assert_eq!(ecs_files::header(&slot).unwrap().format, 3);
            let loaded = ecs_files::load(&mut Later::new(), &slot, LoadOptions::default().skip_unknown(true));
            assert_eq!(loaded.unwrap().skipped, ["Plan", "Order"]);
        }
    });
}
