#!/bin/sh
# Runs the installed Maven if it is 3.8 or later, else a pinned version that is downloaded once.
# MVNW_REPOURL is the URL of a Maven repository to download from instead of the Apache archive.
set -eu

version=3.9.16
sha512=831a8591fe20c8243b1dbe7d71e3244f31d1665b0804b2e825e38cbbe5ce0cafb8338851f90780735568773e0a6cd07bbec107cda0b896b008b861075358b6f6
archive_name=apache-maven-$version-bin.tar.gz
maven_home=${MAVEN_USER_HOME:-$HOME/.m2}/wrapper/apache-maven-$version

exit_with_error() {
  echo "mvnw: $1" >&2
  exit 2
}

is_installed_maven_supported() {
  mvn -B -v 2>/dev/null | grep -Eq 'Apache Maven (3\.([89]|[1-9][0-9])|[4-9])\.'
}

download_file() {
  if command -v curl >/dev/null; then
    curl -fsSL --retry 2 -o "$2" "$1"
  elif command -v wget >/dev/null; then
    wget -q -O "$2" "$1"
  else
    # Fall back to the JDK, which the build requires anyway.
    "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$(dirname "$0")/src/build/Download.java" "$1" "$2"
  fi
}

install_maven() {
  url=https://archive.apache.org/dist/maven/maven-3/$version/binaries/$archive_name
  [ -z "${MVNW_REPOURL:-}" ] || url=${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$version/$archive_name
  echo "mvnw: downloading Maven $version" >&2
  mkdir -p "$(dirname "$maven_home")"
  temp_directory=$(mktemp -d "$maven_home.XXXXXX")
  trap 'rm -rf "$temp_directory"' EXIT
  download_file "$url" "$temp_directory/$archive_name" || exit_with_error "cannot download $url. Install Maven 3.8+, or set MVNW_REPOURL."
  actual_sha512=$({ sha512sum || shasum -a 512; } <"$temp_directory/$archive_name" 2>/dev/null)
  [ "${actual_sha512%% *}" = "$sha512" ] || exit_with_error "$url has the wrong checksum, and was not used."
  tar -xzf "$temp_directory/$archive_name" -C "$temp_directory"
  [ -d "$maven_home" ] || mv "$temp_directory/apache-maven-$version" "$maven_home"
  rm -rf "$temp_directory"
}

if is_installed_maven_supported; then
  exec mvn "$@"
fi
[ -x "$maven_home/bin/mvn" ] || install_maven
exec "$maven_home/bin/mvn" "$@"
