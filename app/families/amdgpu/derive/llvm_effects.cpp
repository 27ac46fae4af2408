// Prints what LLVM's instruction descriptions say of words: `llvm_effects CPU FEATURES`, with a word in hex on each line.
// An answer is the registers read, the registers written and the flow, with tabs between them.
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include <iostream>

using namespace llvm;

static const char *flowOf(const MCInstrDesc &desc) {
  if (desc.isCall()) return "call";
  if (desc.isReturn()) return "return";
  if (desc.isBranch()) return desc.isBarrier() ? "jump" : "branch";
  return "next";
}

int main(int, char **argv) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  Triple triple("amdgcn");
  std::string line;
  const bool isWave32 = StringRef(argv[2]).contains("wavefrontsize32");
  auto *target = TargetRegistry::lookupTarget(triple, line);
  auto *registers = target->createMCRegInfo(triple);
  auto *instructions = target->createMCInstrInfo();
  auto *subtarget = target->createMCSubtargetInfo(triple, argv[1], argv[2]);
  MCContext context(triple, target->createMCAsmInfo(*registers, triple, MCTargetOptions()), registers, subtarget);
  auto *disassembler = target->createMCDisassembler(*subtarget, context);

  while (std::getline(std::cin, line)) {
    std::string bytes = fromHex(line), reads, writes;
    MCInst word;
    uint64_t size;
    if (!disassembler->getInstruction(word, size, arrayRefFromStringRef(bytes), 0, nulls())) {
      std::cout << "\t\tinvalid\n";
      continue;
    }
    auto add = [&](std::string &names, MCRegister whole) {
      for (MCRegister part : registers->subregs_inclusive(whole)) names += registers->getName(part) + std::string(" ");
    };
    const MCInstrDesc &desc = instructions->get(word.getOpcode());
    for (unsigned index = 0; index < desc.getNumOperands(); ++index) {
      // An input that is tied to a result is that result's register, whatever the disassembler left in its place.
      int tie = desc.getOperandConstraint(index, MCOI::TIED_TO);
      unsigned place = tie < 0 ? index : tie;
      if (place < word.size() && word.getOperand(place).isReg() && word.getOperand(place).getReg())
        add(index < desc.getNumDefs() ? writes : reads, word.getOperand(place).getReg());
    }
    // Descriptions always have the whole of VCC and EXEC. Only the opcodes that update EXEC by name say their own width.
    StringRef opcode = instructions->getName(word.getOpcode());
    bool isNarrow = opcode.contains("EXEC_B") ? opcode.contains("EXEC_B32") : isWave32;
    auto addUnnamed = [&](std::string &names, MCRegister whole) {
      std::string name = registers->getName(whole);
      if (isNarrow && (name == "VCC" || name == "EXEC")) names += name + "_LO ";
      else add(names, whole);
    };
    for (MCPhysReg unnamed : desc.implicit_uses()) addUnnamed(reads, unnamed);
    for (MCPhysReg unnamed : desc.implicit_defs()) addUnnamed(writes, unnamed);
    std::cout << reads << "\t" << writes << "\t" << flowOf(desc) << "\n";
  }
}
