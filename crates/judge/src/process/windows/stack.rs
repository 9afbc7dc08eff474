//! On Windows a program's stack is a field of its executable file.

use std::fs::OpenOptions;
use std::io;
use std::os::windows::fs::FileExt;
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

static STACK_BYTES: AtomicU32 = AtomicU32::new(0);

/// As on the judge, the stack of every program built from now on may grow to the memory limit.
pub fn allow_stack(memory_bytes: u64) {
    STACK_BYTES.store(memory_bytes.clamp(64 << 20, 2 << 30) as u32, Relaxed);
}

/// Sets the field itself, since each linker has another flag for it.
pub fn give_stack(executable: &Path) -> io::Result<()> {
    let file = OpenOptions::new().read(true).write(true).open(executable)?;
    let read = |at: u64| {
        let mut bytes = [0; 4];
        file.seek_read(&mut bytes, at).map(|_| u32::from_le_bytes(bytes))
    };
    let header = u64::from(read(0x3c)?);
    if read(header)?.to_le_bytes() == *b"PE\0\0" {
        // Every thread reserves as much, and a 32-bit program has 2 GB in all.
        let is_narrow = read(header + 24)? & 0xffff == 0x10b;
        let bytes = STACK_BYTES.load(Relaxed).min(if is_narrow { 256 << 20 } else { u32::MAX });
        file.seek_write(&bytes.to_le_bytes(), header + 96)?;
    }
    Ok(())
}
