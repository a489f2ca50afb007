// The container of a checkpoint: named blocks of bytes, with a version and a checksum.
//
//     89 "SHOAL" 0D 0A    the signature, which a transfer as text would spoil
//     u32 version
//     for each block:     u32 the name's length, the name, u64 the size, the bytes
//     u32 0
//     u32 the CRC-32 of all that came before
//
// These numbers are little-endian. Neither side holds more than one block in memory.
#ifndef SIM_OBSERVERS_FILES_BLOCK_FILE_H
#define SIM_OBSERVERS_FILES_BLOCK_FILE_H

#include "input/byte_sink.h"

#include <shoal/status.h>
#include <stdio.h>

enum { BLOCK_FILE_VERSION = 2, MAX_BLOCK_NAME = 63 };

// Continues `checksum`, which starts at 0.
uint32_t checksum_of(uint32_t checksum, const void *bytes, size_t size);

// Write errors are left in the stream.
typedef struct block_writer {
    FILE *stream;
    uint32_t checksum;
} block_writer;

block_writer block_writer_start(FILE *stream);
void block_writer_put(block_writer *w, const char *name, const void *bytes, size_t size);
// The same for one whose bytes come in pieces.
byte_sink block_writer_begin(block_writer *w, const char *name, size_t size);
void block_writer_finish(block_writer *w);

typedef struct block_entry {
    char name[MAX_BLOCK_NAME + 1];
    fpos_t position;
    size_t size;
} block_entry;

typedef struct block_reader {
    FILE *stream; // the caller's
    block_entry *entries;
    size_t count, capacity;
    char *block;
    uint32_t checksum; // the file's
} block_reader;

// Reads the stream through once. Says why a file that is cut, damaged or newer is refused, without
// naming it. Close the reader in any case.
shoal_status block_reader_open(block_reader *r, FILE *stream, shoal_error *error);
// The `index`th block of that name, followed by a zero byte and valid until the next call; or NULL.
const void *block_reader_get(block_reader *r, const char *name, size_t index, size_t *size);
// The first of that name, in pieces. False if there is none, or it cannot be read.
bool block_reader_pour(block_reader *r, const char *name, byte_sink to);
void block_reader_close(block_reader *r);

#endif
