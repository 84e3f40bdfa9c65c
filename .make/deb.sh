#!/bin/sh
# Usage: deb.sh PROGRAM VERSION FOLDER [MAINTAINER]
# Packs what `make install` installs as a Debian package in FOLDER. It does not need root.
set -eu
umask 022
export LC_ALL=C
program=$1 version=$2 folder=$3 maintainer=${4:-}

fail() {
    echo "$1" >&2
    exit 1
}

git_identity() {
    name=$(git config user.name) && address=$(git config user.email) && echo "$name <$address>"
}

# dpkg-shlibdeps insists on a source package's control file, though it needs nothing from it.
libraries() (
    cd "$work"
    mkdir debian
    : >debian/control
    dpkg-shlibdeps -O package/usr/bin/systole 2>warnings || fail "$(cat warnings)"
)

# libclc's package has LLVM's version in its name.
libclc() {
    apt-cache depends clang 2>/dev/null | sed -n 's/.*Depends: clang-\([0-9]*\)$/, libclc-\1/p'
}

control() {
    cat <<CONTROL
Package: systole
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$package/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Recommends: fonts-dejavu-core
Suggests: clang, llvm$(libclc), iverilog, gtkwave, asciinema
Section: education
Priority: optional
Description: terminal visualiser of a systolic array and a GPU dispatcher
 Simulates a TPU-style systolic array and an R600-style wavefront dispatcher,
 and shows them cycle by cycle, forwards and backwards.
 .
 Pictures need the DejaVu fonts. Compiling your own shaders needs clang and
 llvm, and OpenCL kernels also need libclc.
CONTROL
}

command -v dpkg-shlibdeps >/dev/null || fail "make deb needs dpkg-shlibdeps; install dpkg-dev."
[ -n "$maintainer" ] || maintainer=$(git_identity 2>/dev/null) ||
    fail "A package names its maintainer; add MAINTAINER='Name <address>'."
# With this, dpkg-deb packs the same program into the same bytes.
if [ -z "${SOURCE_DATE_EPOCH:-}" ]; then
    SOURCE_DATE_EPOCH=$(git log -1 --format=%ct 2>/dev/null || date -r Makefile +%s)
    export SOURCE_DATE_EPOCH
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package=$work/package
sh .make/install.sh install "$package" /usr "$program" >/dev/null
strip --remove-section=.comment "$package/usr/bin/systole"
gzip -9n "$package/usr/share/man/man1/systole.1"

mkdir "$package/DEBIAN"
architecture=$(dpkg --print-architecture)
depends=$(libraries)
control >"$package/DEBIAN/control"
(cd "$package" && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$package" "$folder/systole_${version}_$architecture.deb"
