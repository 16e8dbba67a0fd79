# `npm run installers` builds dist/, fills release/staged and then runs electron-builder. See docs/installers.md.
appId: org.voicekeep.app
copyright: Voicekeep contributors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: scripts/installer
icon: resources/icon.svg
publish: null
beforePack: scripts/installer/before-pack.ts

# Both addons use Node-API, so their prebuilt binaries serve Electron as they are.
npmRebuild: false

files:
  - dist/{core,electron,native-models,resources,window}/**
  - resources/**
  # Other systems' binaries. `platform` is the system that builds.
  - "!node_modules/onnxruntime-node/bin/*/!(${platform})/**"
  - "!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**"
  - "!node_modules/better-sqlite3-multiple-ciphers/prebuilds/!(${platform}-${arch}.node)"
  # A second copy of libonnxruntime.1.dylib, which is the name that the addon asks for.
  - "!node_modules/onnxruntime-node/bin/**/libonnxruntime.*.*.*.dylib"
  - "!node_modules/better-sqlite3-multiple-ciphers/{deps,src}/**"
  - "!node_modules/**/*.{map,d.cts,d.mts}"
asar:
  smartUnpack: false
asarUnpack:
  # The system loads an addon's libraries from beside it, and cannot see into the archive.
  - node_modules/onnxruntime-node/bin/**
  - node_modules/better-sqlite3-multiple-ciphers/prebuilds/**
  # It is read by offset, for which Electron would copy it to a temporary file in every process.
  - resources/silero-vad/**
extraResources:
  - from: release/staged
    to: .

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # There are no cookies, and this would have the system ask for the keychain's password.
  enableCookieEncryption: false

win:
  target: { target: nsis, arch: x64 }
nsis:
  # It asks whether to install for one user, which needs no administrator, or for all who share the laptop.
  oneClick: false
  differentialPackage: false

mac:
  # ONNX Runtime has no binary for Intel Macs, and none for macOS 13.
  target: { target: dmg, arch: arm64 }
  minimumSystemVersion: "14.0"
  category: public.app-category.education
  # Ad hoc. Apple silicon runs nothing unsigned, and setting the fuses breaks Electron's own signature.
  identity: "-"
  hardenedRuntime: true
  entitlements: scripts/installer/entitlements.plist
  entitlementsInherit: scripts/installer/entitlements.plist
  extendInfo:
    NSMicrophoneUsageDescription: Voicekeep records stories with the microphone.
dmg:
  writeUpdateInfo: false

linux:
  target:
    - { target: deb, arch: x64 }
    - { target: tar.gz, arch: x64 }
  category: Education
  maintainer: Voicekeep contributors
  syncDesktopName: true
deb:
  # Only what every desktop already has: a laptop that is offline cannot fetch the rest of the usual list.
  depends: [libc6 (>= 2.34), libstdc++6 (>= 11), libgtk-3-0, libnss3, libgbm1, libasound2]
  recommends: []
