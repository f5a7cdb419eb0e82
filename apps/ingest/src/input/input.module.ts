import { Module } from '@nestjs/common';
import { InputController } from './input.controller.js';

@Module({ controllers: [InputController] })
export class InputModule {}
