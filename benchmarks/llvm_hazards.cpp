// Runs LLVM's passes that add waits and no-ops over machine code: `llvm_hazards CPU FEATURES`.
// Each input line is a kernel in hex. Its answer lists what the passes add or change, as `offset:OPCODE:immediate`,
// where the offset is that of the next instruction that is no wait. It is `invalid` where the code cannot be lifted.
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include <iostream>
#include <map>

using namespace llvm;

// The back end's headers are not installed, so these are declared by their symbols.
int realOpcode(const TargetInstrInfo *, int) asm("_ZNK4llvm11SIInstrInfo16pseudoToMCOpcodeEi");
void narrowVcc(const TargetInstrInfo *, MachineInstr &) asm("_ZNK4llvm11SIInstrInfo19fixImplicitOperandsERNS_12MachineInstrE");
namespace llvm::AMDGPU {
MCRegister mc2PseudoReg(MCRegister);
}

struct Step : MachineFunctionPass {
  std::function<void(MachineFunction &)> work;
  Step(char &id, std::function<void(MachineFunction &)> work) : MachineFunctionPass(id), work(work) {}
  bool runOnMachineFunction(MachineFunction &function) override { return work(function), true; }
};

// The passes know only pseudo-instructions. Of those that lower to one opcode, the plainest ties no source to its result
// and has the shortest name.
static unsigned pseudoOf(const TargetInstrInfo *info, unsigned real) {
  static std::map<unsigned, unsigned> pseudos;
  for (unsigned opcode = pseudos.empty() ? 0 : info->getNumOpcodes(); opcode < info->getNumOpcodes(); ++opcode)
    if (int lowered = realOpcode(info, opcode); lowered >= 0 && unsigned(lowered) != opcode) {
      unsigned &best = pseudos.try_emplace(lowered, opcode).first->second;
      auto rank = [&](unsigned own) { return std::pair(info->getName(own).contains("twoaddr"), info->getName(own).size()); };
      if (rank(opcode) < rank(best)) best = opcode;
    }
  return pseudos.count(real) ? pseudos[real] : real;
}

// A wait's count. For other instructions, a sum that falls when a pass tightens one of their wait fields.
static int64_t immediateOf(const MachineInstr &instruction) {
  int64_t sum = 0;
  for (const MachineOperand &operand : instruction.operands())
    if (operand.isImm()) sum += operand.getImm();
  return sum;
}

static bool lift(MachineFunction &function, const std::map<uint64_t, MCInst> &words,
                 std::map<MachineInstr *, std::pair<uint64_t, int64_t>> &origins) {
  const TargetInstrInfo *info = function.getSubtarget().getInstrInfo();
  auto target = [](uint64_t offset, const MCInst &word) { return offset + 4 + 4 * int16_t(word.getOperand(0).getImm()); };
  std::map<uint64_t, MachineBasicBlock *> blocks{{0, nullptr}};
  for (auto &[offset, word] : words) {
    const MCInstrDesc &desc = info->get(pseudoOf(info, word.getOpcode()));
    if (desc.isTerminator() && words.count(offset + 4)) blocks[offset + 4];
    if (desc.isBranch() && (!word.getOperand(0).isImm() || !words.count(target(offset, word)))) return false;
    if (desc.isBranch()) blocks[target(offset, word)];
  }
  for (auto &[offset, block] : blocks) function.push_back(block = function.CreateMachineBasicBlock());
  function.getRegInfo().freezeReservedRegs();
  MachineBasicBlock *block = nullptr;
  for (auto &[offset, word] : words) {
    if (blocks.count(offset)) {
      if (block && !block->back().isBarrier() && !block->isSuccessor(blocks[offset])) block->addSuccessor(blocks[offset]);
      block = blocks[offset];
    }
    const MCInstrDesc &desc = info->get(pseudoOf(info, word.getOpcode()));
    MachineInstrBuilder built = BuildMI(block, DebugLoc(), desc);
    for (unsigned index = 0; index < desc.getNumOperands(); ++index) {
      int tie = desc.getOperandConstraint(index, MCOI::TIED_TO);
      MCOperand operand = index < word.size() ? word.getOperand(tie < 0 ? index : tie) : MCOperand::createImm(0);
      if (desc.isBranch()) {
        built.addMBB(blocks[target(offset, word)]);
        block->addSuccessor(blocks[target(offset, word)]);
      } else if (operand.isReg()) {
        built.addReg(AMDGPU::mc2PseudoReg(operand.getReg()), getDefRegState(index < desc.getNumDefs()));
      } else {
        built.addImm(operand.isImm() ? operand.getImm() : 0x12345);
      }
    }
    narrowVcc(info, *built);
    origins[built] = {offset, immediateOf(*built)};
  }
  return true;
}

int main(int, char **argv) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  PassRegistry &passes = *PassRegistry::getPassRegistry();
  initializeCore(passes), initializeAnalysis(passes), initializeCodeGen(passes);
  Triple triple("amdgcn-amd-amdhsa");
  std::string line;
  auto *target = TargetRegistry::lookupTarget(triple, line);
  TargetMachine *machine = target->createTargetMachine(triple, argv[1], argv[2], TargetOptions(), std::nullopt);
  MCContext context(triple, machine->getMCAsmInfo(), machine->getMCRegisterInfo(), machine->getMCSubtargetInfo());
  auto *disassembler = target->createMCDisassembler(*machine->getMCSubtargetInfo(), context);
  LLVMContext types;

  while (std::getline(std::cin, line)) {
    std::string bytes = fromHex(line), answer;
    std::map<uint64_t, MCInst> words;
    bool isValid = true;
    for (uint64_t offset = 0, size; isValid && offset < bytes.size(); offset += size)
      isValid = disassembler->getInstruction(words[offset], size, arrayRefFromStringRef(bytes).slice(offset), offset, nulls());

    Module module("", types);
    module.setTargetTriple(triple);
    module.setDataLayout(machine->createDataLayout());
    auto *kernel = Function::Create(FunctionType::get(Type::getVoidTy(types), false), Function::ExternalLinkage, "k", module);
    kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
    IRBuilder<>(BasicBlock::Create(types, "", kernel)).CreateRetVoid();

    std::map<MachineInstr *, std::pair<uint64_t, int64_t>> origins;
    static char lifting, reporting;
    legacy::PassManager manager;
    manager.add(new MachineModuleInfoWrapperPass(machine));
    manager.add(new Step(lifting, [&](MachineFunction &function) {
      if (!(isValid = isValid && lift(function, words, origins))) function.push_back(function.CreateMachineBasicBlock());
    }));
    for (auto name : {"si-insert-waitcnts", "post-RA-hazard-rec", "amdgpu-wait-sgpr-hazards"})
      manager.add(passes.getPassInfo(StringRef(name))->createPass());
    manager.add(new Step(reporting, [&](MachineFunction &function) {
      std::vector<std::string> added;
      for (MachineBasicBlock &block : function)
        for (MachineInstr &instruction : block.instrs()) {
          std::string name = function.getSubtarget().getInstrInfo()->getName(instruction.getOpcode()).str();
          auto origin = origins.find(&instruction);
          bool isWait = name.starts_with("S_WAIT") || name == "S_NOP";
          if (origin == origins.end() || immediateOf(instruction) < origin->second.second)
            added.push_back(name + ":" + std::to_string(immediateOf(instruction)));
          if (origin != origins.end() && !isWait) {
            for (auto &each : added) answer += std::to_string(origin->second.first) + ":" + each + " ";
            added.clear();
          }
        }
    }));
    manager.run(module);
    std::cout << (isValid ? answer : "invalid") << std::endl;
  }
}
