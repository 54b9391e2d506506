#!/bin/sh
# Runs a command on a Linux that looks like macOS: /proc is empty, and /bin/sh is Bash. The mounts
# are private to that command. Usage: like_macos.sh SCRATCH_FOLDER COMMAND...
set -e
[ "$LIKE_MACOS" ] || LIKE_MACOS=1 exec unshare --mount /bin/sh "$0" "$@"
scratch=$(mktemp -d "$1/macos.XXXXXX")
shift

# Linux's ps reads /proc, so it alone gets the real one back.
cp /bin/ps "$scratch/ps"
cat >"$scratch/wrapper" <<END
#!/bin/sh
exec /usr/bin/unshare --mount /bin/sh -c '/bin/umount -n /proc && exec "\$0" "\$@"' '$scratch/ps' "\$@"
END
chmod +x "$scratch/wrapper"
mount --bind "$scratch/wrapper" /bin/ps
mount --bind /bin/bash /bin/sh
mount -t tmpfs none /proc

# Deno finds its own path through this link.
mkdir /proc/self
ln -s "$DENO_PATH" /proc/self/exe
BASH_COMPAT=3.2 exec "$@"
