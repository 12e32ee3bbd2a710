/* Stands in for the Windows header, which beginners use to pause and to set the console up. */
#pragma once
#include <stdlib.h>
#include <string.h>

#define CP_UTF8 65001
#define Sleep(milliseconds) ((void)0)
#define SetConsoleCP(page) 1
#define SetConsoleOutputCP(page) 1
#define SetConsoleTextAttribute(console, colour) 1
