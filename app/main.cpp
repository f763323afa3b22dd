#include "app/cli/CommandLine.h"

int main(int argc, char** argv) {
    return scalewright::runProgram(argc, argv);
}
