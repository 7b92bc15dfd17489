package dev.memls.release;

import java.util.Locale;

/** A small project that a release wrote, for one stored format. */
enum Sample {
  ENTRIES,
  PAGES,
  PINS,
  UTF8_BOM_CRLF,
  UTF16_LE,
  UTF16_BE,
  MEMLS_MAP,
  OPENCAW_MAP,
  HEPHAERA_MAP,
  CHECKPOINT,
  ARCHIVES,
  COMMITTED_JOURNAL,
  UNCOMMITTED_JOURNAL,
  BACKUP,
  IMPORTED_RECORDS,
  SCOPES,
  SETTINGS,
  CONFIRMATIONS,
  REVIEWED_SURROUNDINGS,
  SETUP,
  SETUP_BESIDE_A_HOOK;

  String folderName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
