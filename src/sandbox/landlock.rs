//! Linux's Landlock: the kernel's part of containment.

use std::ffi::CString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::mount::{MountPropagationFlags, mount_bind, mount_change};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{
    CapabilitySet, CapabilitySets, UnshareFlags, capabilities, set_capabilities, unshare_unsafe,
};

use super::containment::{Reach, UNCONTAINED};

/// An older kernel enforces the part of it that it knows.
const WANTED: ABI = ABI::V10;

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

pub(super) fn shortfall() -> Option<&'static str> {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if strict().handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_err() {
        Some(UNCONTAINED)
    } else if strict().handle_access(AccessNet::ConnectTcp).is_err() {
        Some(
            "Landlock guards files here, but a program can use the network: \
             that guard needs Linux 6.7",
        )
    } else {
        None
    }
}

/// Shows the process its own folder as `/dev/shm`. The real one stays closed: it is common to all
/// of the user's programs, and outlives a run. Call it before [`confine`], which forbids mounts.
pub(super) fn lend_shared_memory(command: &mut Command, folder: &Path) -> Result<()> {
    let folder = CString::new(folder.as_os_str().as_encoded_bytes())?;
    let enter = move || {
        // SAFETY: the child has one thread, and keeps its table of files.
        let unshare = |flags| unsafe { unshare_unsafe(UnshareFlags::NEWNS | flags) };
        // Where the system forbids it, the program runs without.
        let _ = (unshare(UnshareFlags::empty()).or_else(|_| unshare(UnshareFlags::NEWUSER)))
            .and_then(|()| {
                mount_change(c"/", MountPropagationFlags::REC | MountPropagationFlags::PRIVATE)
            })
            .and_then(|()| mount_bind(&*folder, c"/dev/shm"));
        Ok(())
    };
    // SAFETY: between fork and exec, `enter` only makes system calls.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

pub(super) fn confine(command: &mut Command, folder: &Path, reach: &Reach) -> Result<()> {
    let everything = AccessFs::from_all(WANTED);
    let listable = reach.lists_everywhere.then_some("/");
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(&reach.readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(DEVICES, everything))?
        .add_rules(path_beneath_rules([folder], everything))?;
    let mut ruleset = Some(ruleset);
    let enter = move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        // Autograders run as root, which needs no more than to read a toolchain that others own.
        let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
        let inheritable = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
        match ruleset.take().map(|rules| rules.restrict_self()) {
            Some(Ok(_)) => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    };
    // SAFETY: between fork and exec, `enter` only makes system calls. It takes no lock and
    // allocates nothing.
    unsafe { command.pre_exec(enter) };
    Ok(())
}
