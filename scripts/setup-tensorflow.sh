#!/usr/bin/env bash
# Sets up native TensorFlow, on which training is many times faster than on WebAssembly. Serving never needs it.
# It takes libtensorflow from conda-forge and compiles the binding of @tensorflow/tfjs-node against it, all in one
# folder outside the project (about 1 GB), where Moodwire finds it. Deleting that folder undoes everything.
set -euo pipefail

fail() {
  echo "setup-tensorflow: $1" >&2
  exit 1
}

prefix=${XDG_CACHE_HOME:-$HOME/.cache}/moodwire/tensorflow
package=$prefix/node_modules/@tensorflow/tfjs-node
headers=$(node -p 'path.join(fs.realpathSync(process.execPath), "../../include/node")')

[ "$(uname -s)" = Linux ] || fail 'this works on Linux only; elsewhere, training runs on WebAssembly.'
conda=$(command -v micromamba mamba conda | head -n 1) || true
[ -n "$conda" ] || fail 'install micromamba (or mamba or conda) first.'
command -v c++ > /dev/null || fail 'install a C++ compiler (g++) first.'
[ -f "$headers/node_api.h" ] || fail "Node's headers are not in $headers; install them (libnode-dev) first."

[ -d "$prefix/conda-meta" ] && verb=install || verb=create
"$conda" "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
  'libtensorflow=2.19.*=cpu*' patchelf

# Node has already loaded the system's libstdc++, often too old for these libraries, and a library is loaded only once
# under one name. Under a name of its own, conda-forge's loads beside it, with no LD_PRELOAD.
private=libstdc++-conda.so.6
patchelf=$prefix/bin/patchelf
"$patchelf" --set-soname "$private" --output "$prefix/lib/$private" "$prefix/lib/libstdc++.so.6"
find "$prefix/lib" -maxdepth 1 -type f -name '*.so*' | while read -r library; do
  needed=$("$patchelf" --print-needed "$library" 2> /dev/null) || continue
  grep -qxF libstdc++.so.6 <<< "$needed" || continue
  # Written apart and renamed, because the original is a hard link into conda's own cache.
  "$patchelf" --replace-needed libstdc++.so.6 "$private" --output "$prefix/patched" "$library"
  mv "$prefix/patched" "$library"
done

# The package's own install script would download an older libtensorflow.
npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund --loglevel=error @tensorflow/tfjs-node@4.22.0
mkdir -p "$package/lib/napi-v8"
c++ -std=c++17 -O2 -w -shared -fPIC -DNAPI_VERSION=8 -DNODE_GYP_MODULE_NAME=tfjs_binding \
  -I "$headers" -I "$prefix/include" "$package"/binding/tfjs_{backend,binding}.cc \
  -L "$prefix/lib" -ltensorflow -ltensorflow_framework -Wl,-rpath,"$prefix/lib" \
  -o "$package/lib/napi-v8/tfjs_binding.node"

node -e 'require(process.argv[1])' "$package/lib/napi-v8/tfjs_binding.node"
echo "Native TensorFlow is ready in $prefix."
