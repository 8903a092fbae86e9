#!/bin/sh
# Installs those of the named programs that are not on PATH, with the system's package manager.
set -eu

package() {
  case "$manager:$1" in
    brew:npm | brew:node) echo node ;;
    brew:redis-server | dnf:redis-server) echo redis ;;
    *:node) echo nodejs ;;
    apt-get:chromium) echo chromium chromium-headless-shell fonts-noto-cjk fonts-noto-color-emoji ;;
    apt-get:WebKitWebDriver) echo webkit2gtk-driver ;;
    *:systemd-analyze) echo systemd ;;
    apt-get:Xvfb) echo xvfb ;;
    *) echo "$1" ;;
  esac
}

present() {
  command -v "$1" >/dev/null 2>&1 && return
  case "$1" in
    chromium) [ -n "${TENKA_TEST_CHROMIUM:-}" ] || present chromium-browser ;;
    docker-compose) docker compose version >/dev/null 2>&1 ;;
    *) false ;;
  esac
}

for manager in apt-get dnf brew none; do
  present "$manager" && break
done

missing=
for program in "$@"; do
  present "$program" || missing="$missing $(package "$program")"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing:$missing"
# shellcheck disable=SC2086
case "$manager" in
  apt-get) $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ;;
  dnf) $sudo dnf install -y $missing ;;
  brew) brew install $missing ;;
  *) echo "No apt-get, dnf or brew here. Install these and run it again:$missing" >&2 && exit 1 ;;
esac
