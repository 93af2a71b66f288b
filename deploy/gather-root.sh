#!/usr/bin/env bash
# gather-root.sh PROGRAM ROOT: fills ROOT with all that the image holds. That is the program, the
# libraries that it loads, their licences, and the package records that vulnerability scanners read.
set -euo pipefail
program=$1 root=$2

install -D --strip "$program" "$root/usr/local/bin/unpark"
install -D -m 644 LICENSE "$root/usr/share/doc/unpark/copyright"
install -D -m 644 /etc/os-release "$root/etc/os-release"
mkdir -p "$root/var/lib/dpkg/status.d"
ldd "$program" | grep -o '/[^ ]*' | while read -r library; do
    package=$(dpkg-query --search "*$library" | cut -d : -f 1)
    cp --parents --dereference "$library" "/usr/share/doc/$package/copyright" "$root"
    dpkg-query --status "$package" >"$root/var/lib/dpkg/status.d/$package"
done
