//! The game on a micro:bit. Through semihosting, it prints its state to stdout and its memory use to stderr.

#![no_std]
#![no_main]

use core::fmt::Write;

use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, entry, exception};
use cortex_m_semihosting::{debug, hio};
use firmware::World;
use panic_semihosting as _;

// Addresses that the linker script of `cortex-m-rt` defines.
unsafe extern "C" {
    static __sidata: u32;
    static __sdata: u32;
    static __edata: u32;
    static __sbss: u32;
    static __ebss: u32;
    static _stack_end: u32;
    static _stack_start: u32;
}

#[entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut World`.
    static mut WORLD: World = World::new();

    firmware::play(WORLD, &mut hio::hstdout().unwrap()).unwrap();
    report_memory(WORLD);
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

fn report_memory(world: &World) {
    let (data, bss) = (&raw const __sdata..&raw const __edata, &raw const __sbss..&raw const __ebss);
    assert!(bss.contains(&(&raw const *world).cast()), "the registry is not in .bss");
    let flash = (&raw const __sidata).addr() + data.end.addr() - data.start.addr();
    let (statics, registry, stack) = (bss.end.addr() - data.start.addr(), size_of::<World>(), deepest_stack());
    let mut out = hio::hstderr().unwrap();
    writeln!(out, "flash: {flash} bytes").unwrap();
    writeln!(out, "RAM: {statics} bytes of statics ({registry} are the registry), {stack} of stack").unwrap();
}

/// The stack was painted at reset, so the lowest word without paint is as deep as it has been.
fn deepest_stack() -> usize {
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: the words between those two symbols are RAM, and the reset handler initialised them all.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    top.addr() - word.addr()
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    panic!("hard fault at {:#x}", frame.pc())
}
