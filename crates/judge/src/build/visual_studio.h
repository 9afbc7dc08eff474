/* Stands in for the parts of Visual Studio's library that solutions use. */
#include <stdio.h>
#include <string.h>
#define scanf_s scanf
#define fscanf_s fscanf
#define sscanf_s sscanf
#define printf_s printf
#define gets_s(text, size) fgets(text, size, stdin)
#define memcpy_s(to, room, from, size) memcpy(to, from, size)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define __int64 long long
