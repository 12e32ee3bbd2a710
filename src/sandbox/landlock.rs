//! Linux's Landlock: the kernel's part of containment.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, Scope, path_beneath_rules,
};
use rustix::process::{Signal, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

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
