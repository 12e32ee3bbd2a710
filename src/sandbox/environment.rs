//! The variables that a build or a program sees.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// These only say where a toolchain is, or which version of it to use.
const PASSED_ON: &str = "PATH LD_LIBRARY_PATH JAVA_HOME GOROOT DOTNET_ROOT DEVELOPER_DIR SDKROOT \
    PYENV_ROOT PYENV_VERSION RBENV_ROOT RBENV_VERSION RUSTUP_TOOLCHAIN SystemRoot PATHEXT ComSpec";

/// The same, for tools that would otherwise look in the home folder, which a run does not share.
const IN_HOME: [(&str, &str); 6] = [
    ("ASDF_DATA_DIR", ".asdf"),
    ("CARGO_HOME", ".cargo"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("PYTHONUSERBASE", ".local"),
    ("RUSTUP_HOME", ".rustup"),
    ("VOLTA_HOME", ".volta"),
];

const FIXED: [(&str, &str); 6] = [
    ("LANG", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" }),
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("ONLINE_JUDGE", "true"),
    ("CCACHE_DISABLE", "1"),
];

static SHARED: LazyLock<Vec<(&str, OsString)>> = LazyLock::new(|| {
    let passed_on = PASSED_ON.split(' ').filter_map(|name| Some((name, env::var_os(name)?)));
    let in_home = IN_HOME.into_iter().filter_map(|(name, folder)| {
        let default = env::home_dir().map(|home| home.join(folder)).filter(|path| path.is_dir());
        Some((name, env::var_os(name).or(default.map(PathBuf::into_os_string))?))
    });
    passed_on.chain(in_home).chain(FIXED.map(|(name, value)| (name, value.into()))).collect()
});

pub(super) fn apply(command: &mut Command, folder: &Path) {
    command.env_clear().envs(SHARED.iter().cloned());
    command.envs(["HOME", "TMPDIR", "TEMP", "TMP"].map(|name| (name, folder)));
}
