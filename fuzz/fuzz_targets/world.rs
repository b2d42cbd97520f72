#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spawnstat::fuzzing::world(bytes));
