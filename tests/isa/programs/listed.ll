; The source of listed.txt. It is LLVM's own language, so that the listing does not depend on clang.
@weights = addrspace(4) constant [4 x float] [float 1.0, float 2.0, float 4.0, float 8.0]
@shared = internal addrspace(3) global [64 x float] undef

declare i32 @llvm.r600.read.tidig.x()
declare float @llvm.fabs.f32(float)
declare void @llvm.r600.group.barrier() convergent

define amdgpu_kernel void @halve(float addrspace(1)* %data, i8 %limit) {
entry:
  %id = call i32 @llvm.r600.read.tidig.x()
  %own = getelementptr float, float addrspace(1)* %data, i32 %id
  %first = load float, float addrspace(1)* %own
  %bound = uitofp i8 %limit to float
  br label %loop
loop:
  %value = phi float [%first, %entry], [%next, %loop]
  %size = call float @llvm.fabs.f32(float %value)
  %next = fmul float %size, 0.75
  %more = fcmp ogt float %next, %bound
  br i1 %more, label %loop, label %share
share:
  %slot = getelementptr [64 x float], [64 x float] addrspace(3)* @shared, i32 0, i32 %id
  store float %next, float addrspace(3)* %slot
  call void @llvm.r600.group.barrier()
  %few = icmp ult i32 %id, 4
  br i1 %few, label %weigh, label %done
weigh:
  %at = getelementptr [4 x float], [4 x float] addrspace(4)* @weights, i32 0, i32 %id
  %weight = load float, float addrspace(4)* %at
  %beside = getelementptr float, float addrspace(3)* %slot, i32 1
  %other = load float, float addrspace(3)* %beside
  %result = fsub float %weight, %other
  store float %result, float addrspace(1)* %own
  br label %done
done:
  ret void
}
